// When to ask the server, and what to do with a reply that comes after further typing.
import { isComposing } from "./editor.js";
import { mapped, merged } from "./findings.js";
import { language } from "./language.js";
import * as server from "./server.js";
import {
  contentOf,
  current,
  draft,
  files,
  save,
  setWords,
  setting,
  state,
  update,
} from "./state.js";
import { ChangeSet } from "./vendor/libraries.js";

const PAUSE = 300; // milliseconds after the last key
const RETRY = 3000;
const SMALL_EDIT = 20; // characters, as from a key or an input method
const LARGE_EDIT = 2000; // characters; the check under way is then not worth waiting for

const options = () => ({
  profile: setting("profile"),
  thorough: setting("thorough"),
  lang: language(),
});
const signature = () => JSON.stringify([options(), state.server.run, state.wordsHash]);
export const isChecked = (doc) => doc.checkedWith === signature();

let wasJustChecked = false;
/** Checked, but for the last few keys. The panel would otherwise flicker at each. */
export const isNearlyChecked = (doc) =>
  isChecked(doc) || (doc === draft && wasJustChecked && !state.isOffline);

// One check of the draft and one of a file may be under way, so that typing never waits for files.
const running = { draft: null, file: null };
let timer;

function checkIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    checkAll();
  }, delay);
}

export function draftEdited(changes) {
  const growth = Math.abs(changes.newLength - changes.length);
  wasJustChecked = isNearlyChecked(draft) && changes.length > 0 && growth <= SMALL_EDIT;
  draft.checkedWith = null;
  const job = running.draft;
  if (growth > LARGE_EDIT || job?.changes.newLength !== changes.length) job?.stop.abort();
  else Object.assign(job, { text: draft.text, changes: job.changes.compose(changes) });
  checkIn(PAUSE);
}

/** Checks whatever wasn't checked as it now stands, under the present settings. */
export async function checkAll() {
  if ((state.isOffline || !state.server.profile) && !(await connect())) return;
  for (const job of Object.values(running)) {
    if (job && (job.signature !== signature() || !state.documents.includes(job.doc)))
      job.stop.abort();
  }
  if (!running.draft && !isChecked(draft) && !isComposing() && !timer) run("draft", draft);
  const next = [current(), ...files()].find((doc) => doc !== draft && !isChecked(doc));
  if (!running.file && next) run("file", next);
}

/** Fetches the server's settings and the ignore list, which other programs may have changed. */
export async function connect() {
  try {
    const [settings, words] = await Promise.all([server.getSettings(), server.words()]);
    Object.assign(state, { server: settings, isOffline: false });
    setWords(words);
  } catch {
    update({ isOffline: true });
    checkIn(RETRY);
  }
  return !state.isOffline;
}

async function run(lane, doc) {
  const changes = ChangeSet.empty(doc.text.length);
  const job = { doc, text: doc.text, changes, signature: signature(), stop: new AbortController() };
  const showProgress = (share) => update({ progress: state.progress.set(doc.id, share) });
  running[lane] = job;
  showProgress(0);
  let mustWait = false;
  try {
    const query = doc === draft ? options() : { ...options(), name: doc.name };
    const body = doc === draft ? doc.text : await contentOf(doc);
    if (body.size > state.server.maxFileBytes) throw new server.Problem("tooLarge");
    const { text, findings, notices } = await server.check(
      body,
      query,
      job.stop.signal,
      showProgress,
    );
    if (doc !== draft) doc.text = text;
    else if (doc.text !== job.text) job.stop.abort(); // another tab has changed it
    job.stop.signal.throwIfAborted();
    doc.findings = merged(doc.findings, doc === draft ? mapped(findings, job.changes) : findings);
    Object.assign(doc, { notices, problem: null, checkedWith: job.changes.empty && job.signature });
  } catch (error) {
    mustWait = ["offline", "busy"].includes(error.code);
    if (mustWait) state.isOffline = error.code === "offline";
    else if (error.name !== "AbortError") {
      doc.problem = {
        code: error instanceof server.Problem ? error.code : "failed",
        detail: error.message,
      };
      doc.checkedWith = job.changes.empty && job.signature;
    }
  }
  running[lane] = null;
  state.progress.delete(doc.id);
  save(doc);
  if (mustWait) checkIn(RETRY);
  else checkAll();
}
