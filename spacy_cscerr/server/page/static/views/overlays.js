// What lies over the page: dialogs, a passing message, and the target for dropped files.
import { t } from "../language.js";
import { saveNote } from "../review.js";
import { state, update } from "../state.js";
import { html, nothing } from "../vendor/libraries.js";
import { quote } from "./cards.js";
import { icon } from "./parts.js";
import { settingsDialog } from "./settings.js";

const noteElement = () => document.getElementById("note");

function submitNote({ target }) {
  const message = target.elements.message.value.trim();
  if (message) saveNote(state.note, message);
}

function onNoteKey(event) {
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return; // 229: Safari's IME
  event.preventDefault();
  event.target.form.requestSubmit();
}

const noteDialog =
  () => html`<dialog id="note" aria-label=${t("addNote")} @close=${() => update({ note: null })}>
  ${
    state.note &&
    html`<form method="dialog" @submit=${submitNote}>
    <h2>${t("kind.note")}</h2>
    ${quote(state.note) ? html`<blockquote>${quote(state.note)}</blockquote>` : html`<small>${t("noteHint")}</small>`}
    <textarea name="message" rows="3" required autofocus aria-label=${t("kind.note")}
      placeholder=${t("notePlaceholder")} .value=${state.note.message} @keydown=${onNoteKey}></textarea>
    <div class="actions">
      <button type="button" class="plain" @click=${() => noteElement().close()}>${t("cancel")}</button>
      <button class="primary">${t("saveNote")}</button>
    </div>
  </form>`
  }
</dialog>`;

function toast({ text, undo }) {
  function takeBack() {
    update({ toast: null });
    undo();
  }
  return html`<div class="toast">${text}${undo && html`<button @click=${takeBack}>${t("undo")}</button>`}</div>`;
}

export const overlays = () => html`
  ${settingsDialog()} ${noteDialog()}
  <div id="toasts" role="status" popover="manual">${state.toast && toast(state.toast)}</div>
  ${state.isDragging ? html`<div class="drop"><span class="emblem">${icon("upload")}</span>${t("drop")}</div>` : nothing}
`;

let shownNote = null;

export function syncDialogs() {
  if (state.note && state.note !== shownNote) noteElement().showModal();
  shownNote = state.note;
  document.getElementById("toasts").togglePopover(Boolean(state.toast));
}
