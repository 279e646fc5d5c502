// Files in, and downloads out.
import { checkAll } from "./checking.js";
import { language, t } from "./language.js";
import { reviewed } from "./review.js";
import * as server from "./server.js";
import {
  add,
  choose,
  contentOf,
  current,
  draft,
  files,
  newId,
  remove,
  state,
  tell,
  update,
} from "./state.js";

const HIDDEN = /^(\.|~\$|Thumbs\.db$|desktop\.ini$)/i; // what systems and Word leave in folders

export function open(doc) {
  Object.assign(state, { activeId: null, filter: "all" });
  choose({ currentId: doc.id });
}

export function turn(direction) {
  const doc = files()[files().indexOf(current()) + direction];
  if (doc) open(doc);
}

/** Pupils often give their files the same name. */
function unusedName(name) {
  const taken = new Set(files().map((doc) => doc.name.toLowerCase()));
  let unused = name;
  for (let n = 2; taken.has(unused.toLowerCase()); n++) {
    unused = name.replace(/(\.[^.]*)?$/, ` (${n})$1`);
  }
  return unused;
}

export async function addFiles(given) {
  const ids = new Set();
  for (const file of given) {
    const doc = { id: newId(), name: unusedName(file.name), text: "", findings: [] };
    try {
      // A copy, since the file may be changed or moved before the review is done.
      const isSmall = !(file.size > state.server.maxFileBytes);
      add(doc, isSmall ? new Blob([await file.arrayBuffer()]) : { size: file.size });
      ids.add(doc.id);
    } catch {
      tell(`${file.name}: ${t("unreadable")}`);
    }
  }
  if (ids.size) open(files().find(({ id }) => ids.has(id)));
  checkAll();
}

export function pickFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => addFiles([...input.files]);
  input.click();
}

async function filesUnder(entry) {
  if (HIDDEN.test(entry.name)) return [];
  if (entry.isFile) return [await new Promise((...settle) => entry.file(...settle))];
  const [reader, found] = [entry.createReader(), []];
  while (true) {
    const entries = await new Promise((...settle) => reader.readEntries(...settle));
    if (!entries.length) return found;
    for (const inner of entries) found.push(...(await filesUnder(inner)));
  }
}

export async function addDropped({ items }) {
  const found = [...items]
    .filter(({ kind }) => kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesUnder(entry) : item.getAsFile();
    });
  addFiles((await Promise.all(found)).flat());
}

export async function close(docs) {
  const contents = await Promise.all(docs.map(contentOf));
  docs.forEach(remove);
  checkAll();
  tell(t("removed", docs.length), () => {
    docs.forEach((doc, i) => add(doc, contents[i]));
    checkAll();
  });
}

export async function download(kind, docs) {
  update({ download: kind });
  try {
    const form = new FormData();
    for (const doc of docs)
      form.append("files", doc === draft ? new Blob([doc.text]) : await contentOf(doc));
    const reviews = docs.map((doc) => ({
      name: doc.name ?? `${t("draft")}.txt`,
      isTyped: doc === draft,
      findings: reviewed(doc),
    }));
    form.append("reviews", new Blob([JSON.stringify(reviews)]));
    const query = { lang: language(), hide_answers: state.choices.hideAnswers };
    const file = await server.download(kind, query, form);
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    tell(`${t(error instanceof server.Problem ? error.code : "failed")} ${error.message}`);
  }
  update({ download: null });
}
