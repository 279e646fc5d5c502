// What surrounds the text: its toolbar, what an empty sheet offers, and the footer.
import { isChecked } from "../checking.js";
import * as editor from "../editor.js";
import { close, open, pickFiles, turn } from "../files.js";
import { t } from "../language.js";
import { startNote } from "../review.js";
import { current, draft, files, isPreparing, save, state, tell } from "../state.js";
import { html, nothing } from "../vendor/libraries.js";
import { banner, icon, iconButton, preparing, spinner } from "./parts.js";

function setDraft(text) {
  editor.replace({ from: 0, to: draft.text.length, insert: text });
  editor.focus();
}

function clearDraft() {
  const { text, findings } = draft;
  setDraft("");
  tell(t("cleared"), () => {
    open(draft);
    if (!draft.text) setDraft(text);
    if (draft.text === text) save(Object.assign(draft, { findings }));
  });
}

function pager(doc) {
  const [index, n] = [files().indexOf(doc), files().length];
  if (index < 0 || n < 2) return nothing;
  return html`<span class="pager">
    ${iconButton("chevron-left", t("previousFile"), () => turn(-1), index === 0)}${index + 1} / ${n}
    ${iconButton("chevron-right", t("nextFile"), () => turn(1), index === n - 1)}
  </span>`;
}

export function toolbar() {
  const doc = current();
  const share = state.progress.get(doc.id);
  return html`
    <div class="bar">
      <h2>${doc.name ?? t("draft")}</h2>
      ${pager(doc)}
      <button class="plain" aria-label=${t("addNote")} ?disabled=${!doc.text} @click=${startNote}>
        ${icon("message-square-plus")}<span class="wide">${t("addNote")}</span>
      </button>
      ${
        doc === draft
          ? iconButton("trash-2", t("clear"), clearDraft, !doc.text)
          : iconButton("trash-2", t("removeFile"), () => close([doc]))
      }
      ${share > 0 ? html`<progress value=${share} aria-label=${t("checking")}></progress>` : nothing}
    </div>
    ${isPreparing() ? preparing() : nothing}
    ${state.isOffline ? banner(t("offline")) : nothing}
    ${state.isUnsaved ? banner(t("unsaved")) : nothing}
    ${doc.problem && doc.text && !isPreparing() ? banner(t(doc.problem.code), doc.problem.detail) : nothing}
    ${doc.notices?.map(({ code, detail }) => banner(t(code), detail))}
  `;
}

export function welcome() {
  const doc = current();
  if (doc.text) return nothing;
  if (doc.problem) {
    return html`<div class="blank" role="alert">
      <span class="emblem bad">${icon("circle-alert")}</span>
      <h3>${t("notChecked")}</h3>
      <p>${t(doc.problem.code)}</p>
      <small lang="en">${doc.problem.detail}</small>
    </div>`;
  }
  if (doc !== draft) return html`<div class="blank">${spinner}<p>${status(doc)}</p></div>`;
  return html`<div class="offers">
    <button class="offer" @click=${() => setDraft(t("sample"))}>
      <span class="emblem">${icon("sparkles")}</span><b>${t("trySample")}</b><small>${t("trySampleHint")}</small>
    </button>
    <button class="offer" @click=${pickFiles}>
      <span class="emblem">${icon("upload")}</span><b>${t("openFiles")}</b><small>${t("openFilesHint")}</small>
    </button>
  </div>`;
}

function status(doc) {
  if (doc.problem || state.isOffline) return "";
  if (isChecked(doc)) return t("checked");
  const share = state.progress.get(doc.id);
  return share > 0 ? `${t("checking")} ${Math.floor(100 * share)}%` : t("checking");
}

export function footer() {
  const doc = current();
  if (!doc.text) return nothing;
  const nCharacters = doc.text.replace(/[\s\udc00-\udfff]+/g, "").length;
  return html`<span>${t("characters", nCharacters.toLocaleString())}</span>
    ${doc === draft ? nothing : html`<span class="wide">${t("readOnly")}</span>`}
    <span id="status" data-checked=${isChecked(doc)}>${status(doc)}</span>`;
}
