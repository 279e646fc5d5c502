// What the page knows, and its copy in the browser's own storage. The server keeps none of it.
import { database } from "./vendor/libraries.js";

export const draft = { id: "draft", text: "", findings: [] };

export const state = {
  /** The draft, then files: `{id, name, text, findings, notices, problem, checkedWith}`. */
  documents: [draft],
  /** What the user chose. The profile and the thorough mode default to the server's. */
  choices: { currentId: draft.id, lang: "", hideAnswers: false },
  server: {},
  words: [],
  /** From 0 to 1, or "preparing", by the id of each document that is being checked. */
  progress: new Map(),
  activeId: null,
  filter: "all",
  toast: null,
  note: null,
  download: null,
  isOffline: false,
  isUnsaved: false,
  isDragging: false,
};

export const current = () =>
  state.documents.find(({ id }) => id === state.choices.currentId) ?? draft;
export const files = () => state.documents.filter((doc) => doc !== draft);
export const isPreparing = () => [...state.progress.values()].includes("preparing");
export const setting = (name) => state.choices[name] ?? state.server[name];

// randomUUID needs HTTPS, which a server on the local network hasn't.
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const listeners = [];
export const onChange = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** Each document remembers the hash of the list that it was checked with. */
export function setWords(words) {
  const mix = (hash, char) => (Math.imul(hash, 65599) + char.codePointAt(0)) | 0;
  update({ words, wordsHash: [...words.join("\n")].reduce(mix, 0) });
}

let toastTimer;
export function tell(text, undo) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: null }), 7000);
  update({ toast: { text, undo } });
}

async function storing(write) {
  try {
    await write();
  } catch {
    update({ isUnsaved: true }); // the disk is full, or the browser forbids storage
  }
}

export function choose(choices) {
  Object.assign(state.choices, choices);
  storing(() => database.set("choices", state.choices));
  update();
}

// Another tab's copy of a document would otherwise go stale, and then overwrite this one.
const tabs = new BroadcastChannel("documents");

export function save(doc) {
  if (state.documents.includes(doc)) {
    storing(async () => {
      await database.set(`document:${doc.id}`, doc);
      tabs.postMessage(doc.id);
    });
  }
  update();
}

export function followOtherTabs() {
  tabs.onmessage = async ({ data: id }) => {
    const stored = await database.get(`document:${id}`);
    const own = state.documents.find((doc) => doc.id === id);
    if (!stored) state.documents = state.documents.filter((doc) => doc !== own);
    else if (own) Object.assign(own, stored);
    else state.documents.push(stored);
    update({ documents: state.documents.sort(inOrder) });
  };
}

const contents = new Map();
export const contentOf = async (doc) => contents.get(doc.id) ?? database.get(`content:${doc.id}`);

/** `content` is a Blob. It is stored apart, so that a decision doesn't write it again. */
export function add(doc, content) {
  contents.set(doc.id, content);
  storing(() => database.set(`content:${doc.id}`, content));
  state.documents = [...state.documents, doc].sort(inOrder);
  save(doc);
}

export function remove(doc) {
  contents.delete(doc.id);
  storing(async () => {
    await database.delMany([`document:${doc.id}`, `content:${doc.id}`]);
    tabs.postMessage(doc.id);
  });
  update({ documents: state.documents.filter((other) => other !== doc) });
}

const names = new Intl.Collator("zh", { numeric: true });
const inOrder = (a, b) => names.compare(a.name ?? "", b.name ?? "");

export const restore = () =>
  storing(async () => {
    for (const [key, value] of await database.entries()) {
      if (key === "choices") Object.assign(state.choices, value);
      else if (key === `document:${draft.id}`) Object.assign(draft, value);
      else if (key.startsWith("document:")) state.documents.push(value);
    }
    state.documents.sort(inOrder);
  });
