// The bar at the top: the state of the check, the settings and the downloads.
import { isChecked } from "../checking.js";
import { download } from "../files.js";
import { t } from "../language.js";
import { choose, current, draft, files, setting, state } from "../state.js";
import { html, nothing } from "../vendor/libraries.js";
import { icon, spinner } from "./parts.js";
import { openSettings } from "./settings.js";

function item(symbol, label, hint, kind, docs, isReady) {
  return html`<button class="item" ?disabled=${!isReady} popovertarget="downloads" popovertargetaction="hide"
    @click=${() => download(kind, docs)}>
    ${icon(symbol)}<span><b>${t(label)}</b><small>${hint}</small></span>
  </button>`;
}

function downloads() {
  const doc = current();
  const isReady = Boolean(doc.text) && isChecked(doc) && !doc.problem;
  const readable = files().filter(({ problem }) => !problem);
  const areReady = readable.every(isChecked);
  const nAccepted = doc.findings.filter(({ status }) => status === "accepted").length;
  const corrected = doc === draft ? t("correctedDraft") : t("correctedHint", nAccepted);
  return html`<div id="downloads" class="menu" popover>
    <h2>${doc.name ?? t("draft")}</h2>
    ${item("file-check", "corrected", corrected, "corrected", [doc], Boolean(doc.text))}
    ${item("file-text", "wordCopy", t("wordCopyHint"), "word", [doc], isReady)}
    ${item("printer", "report", t("reportHint"), "report", [doc], isReady)}
    ${
      readable.length > 1
        ? html`<h2>${t("allFiles", readable.length)}</h2>
          ${item("users", "summary", t("summaryHint"), "report", readable, areReady)}
          ${item("table", "table", t("tableHint"), "table", readable, areReady)}
          ${item("files", "allWordCopies", t("zipHint"), "word", readable, areReady)}
          ${item("files", "allCorrected", t("zipHint"), "corrected", readable, areReady)}`
        : nothing
    }
    <label class="switch">
      <span><b>${t("hideAnswers")}</b><small>${t("hideAnswersHint")}</small></span>
      <input type="checkbox" role="switch" .checked=${state.choices.hideAnswers}
        @change=${({ target }) => choose({ hideAnswers: target.checked })} />
    </label>
  </div>`;
}

export function header() {
  const profile = setting("profile");
  return html`
    <button class="plain square narrow" popovertarget="documents" aria-label=${t("documents")}>
      ${icon("files")}
    </button>
    <img src="static/logo.svg" alt="" width="28" height="28" />
    <h1>${t("title")}</h1>
    <button class="plain" id="open-settings" aria-label=${t("settings")} @click=${openSettings}>
      ${icon("settings-2")}<span class="wide">${t("settings")}</span>
      ${profile && profile !== "auto" ? html`<span class="tag wide">${t(`profile.${profile}`)}</span>` : nothing}
      ${setting("thorough") ? html`<span class="tag wide">${t("thorough")}</span>` : nothing}
    </button>
    <button class="primary" id="open-downloads" popovertarget="downloads" aria-label=${t("download")}>
      ${state.download ? spinner : icon("download")}<span class="wide">${t("download")}</span>
    </button>
    ${downloads()}
  `;
}
