// The user's decisions. In the draft an accepted suggestion is an edit; a file's text stays as it
// is, and keeps its decisions for the downloads.
import { checkAll } from "./checking.js";
import * as editor from "./editor.js";
import { inTextOrder, kindOf, openFindings } from "./findings.js";
import { t } from "./language.js";
import * as server from "./server.js";
import { current, draft, newId, save, setWords, state, tell, update } from "./state.js";

/** The open findings of the current document that pass the filter. */
export function listed() {
  const open = openFindings(current());
  const passing = open.filter((finding) => kindOf(finding) === state.filter);
  return passing.length ? passing : open;
}

export const active = () => listed().find(({ id }) => id === state.activeId);
export const sureOnes = () => listed().filter((finding) => finding.isSafe);

export function activate(finding) {
  update({ activeId: finding?.id ?? null });
  if (finding) editor.reveal(finding);
}

export function activateAt(position) {
  const here = listed().filter(({ from, to }) => from <= position && position <= to);
  const [shortest] = here.sort((a, b) => a.to - a.from - (b.to - b.from));
  update({ activeId: shortest?.id ?? null });
}

/** To the next finding, or with -1 the one before; from the caret if none is active. */
export function step(direction) {
  const findings = listed();
  let index = findings.indexOf(active()) + direction;
  if (!active()) {
    index = findings.findIndex(({ to }) => to >= editor.selection().head);
    index = Math.max(index, 0) - (direction < 0);
  }
  activate(findings.at(index % findings.length));
}

function movingOn(finding, decide) {
  const index = listed().findIndex(({ id }) => id === finding.id);
  decide();
  activate(listed()[index] ?? listed().at(-1));
}

const undoable = new Map(); // by a document's id: the findings as they were before each decision

function decide(findings, decision) {
  const doc = current();
  undoable.set(doc.id, [...(undoable.get(doc.id) ?? []), findings]);
  const ids = new Set(findings.map(({ id }) => id));
  doc.findings = doc.findings.map((own) => (ids.has(own.id) ? { ...own, ...decision(own) } : own));
  save(doc);
}

export function undoDecision() {
  const doc = current();
  const earlier = undoable.get(doc.id)?.pop() ?? [];
  const decisions = new Map(earlier.map(({ id, status, choice }) => [id, { status, choice }]));
  doc.findings = doc.findings.map((finding) => ({ ...finding, ...decisions.get(finding.id) }));
  save(doc);
  activate(listed().find(({ id }) => decisions.has(id)));
}

function apply(findings, choiceOf) {
  if (current() === draft) {
    editor.replace(findings.map((own) => ({ from: own.from, to: own.to, insert: choiceOf(own) })));
  } else {
    decide(findings, (own) => ({ status: "accepted", choice: choiceOf(own) }));
  }
}

export const accept = (finding, choice) => movingOn(finding, () => apply([finding], () => choice));
export const skip = (finding) =>
  movingOn(finding, () => decide([finding], () => ({ status: "skipped" })));

export function acceptSure() {
  const findings = sureOnes();
  apply(findings, ({ suggestions }) => suggestions[0]);
  tell(t("acceptedSome", findings.length));
}

export function reopen(finding) {
  decide([finding], () => ({ status: "open", choice: undefined }));
  activate(finding);
}

export async function changeWords(change) {
  try {
    setWords(await server.words(change));
  } catch (error) {
    tell(`${t(error.code)} ${error.message}`);
    return false;
  }
  checkAll();
  return true;
}

export async function alwaysIgnore(finding) {
  const [doc, { word }] = [current(), finding];
  if (!(await changeWords({ add: [word] }))) return;
  movingOn(finding, () => {
    doc.findings = doc.findings.filter((own) => own.word !== word || own.status !== "open");
    save(doc);
  });
  tell(t("ignored", word), () => changeWords({ remove: [word] }));
}

/** A note is on the selection, or else on the active finding or at the caret. */
export function startNote() {
  const { from, to } = (editor.selection().empty && active()) || editor.selection();
  const note = { label: "custom", rule: "note", severity: "hint", suggestions: [], message: "" };
  if (current().text) update({ note: { ...note, from, to, id: newId(), status: "open" } });
}

export function saveNote(note, message) {
  const doc = current();
  const others = doc.findings.filter(({ id }) => id !== note.id);
  doc.findings = [...others, { ...note, message }].sort(inTextOrder);
  save(doc);
  update({ filter: "all", activeId: note.id });
}

/** What the downloads show: all but the false alarms. */
export function reviewed(doc) {
  const accepted = doc.findings.filter(({ status }) => status === "accepted");
  return [...accepted, ...openFindings(doc)].sort(inTextOrder);
}
