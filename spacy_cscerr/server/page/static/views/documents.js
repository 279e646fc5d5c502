// The list of the draft and the files.
import { isChecked } from "../checking.js";
import { close, open, pickFiles } from "../files.js";
import { countOpen } from "../findings.js";
import { t } from "../language.js";
import { current, draft, files, state } from "../state.js";
import { html, nothing, repeat } from "../vendor/libraries.js";
import { icon, iconButton, spinner } from "./parts.js";

function badge(doc) {
  if (doc.problem)
    return html`<span class="bad" role="img" aria-label=${t("notChecked")}>${icon("circle-alert")}</span>`;
  if (doc !== draft && state.progress.has(doc.id)) return spinner;
  if (!doc.text) return nothing;
  const n = countOpen(doc);
  if (n) return html`<span class="count">${n}</span>`;
  return isChecked(doc) ? html`<span class="good">${icon("check")}</span>` : nothing;
}

const row = (doc) => html`<li>
  <button class="document" aria-current=${doc === current()} title=${doc.name ?? nothing}
    popovertarget="documents" popovertargetaction="hide" @click=${() => open(doc)}>
    ${icon(doc === draft ? "pen-line" : "file-text")}<span class="name">${doc.name ?? t("draft")}</span>${badge(doc)}
  </button>
</li>`;

function progress() {
  const nDone = files().filter(isChecked).length;
  if (nDone === files().length || state.isOffline) return nothing;
  const partial = files().reduce((sum, { id }) => sum + (state.progress.get(id) ?? 0), 0);
  return html`<label class="batch">${t("checkedSome", nDone, files().length)}
    <progress max=${files().length} value=${nDone + partial}></progress></label>`;
}

export const documentList = () => html`
  <ul>${row(draft)}</ul>
  <div class="heading">
    <h2>${t("files")}</h2>
    ${files().length ? iconButton("trash-2", t("removeAll"), () => close(files())) : nothing}
  </div>
  ${progress()}
  <ul class="files">${repeat(files(), ({ id }) => id, row)}</ul>
  <button class="add" popovertarget="documents" popovertargetaction="hide" @click=${pickFiles}>
    ${icon("plus")}${t("addFiles")}
  </button>
  <p class="privacy">${t("privacy")}</p>
`;
