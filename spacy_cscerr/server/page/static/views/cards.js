// A finding's card, and the row of one that is settled.
import { isNote, toneOf } from "../findings.js";
import { t } from "../language.js";
import * as review from "../review.js";
import { current, state, update } from "../state.js";
import { html, nothing } from "../vendor/libraries.js";
import { icon, iconButton } from "./parts.js";

const MAX_QUOTE = 40;

const visible = (text) => (text.trim() ? text : text.replace(/\s/g, "␣"));

export function quote({ from, to }) {
  const text = current().text.slice(from, Math.min(to, from + MAX_QUOTE));
  return visible(text) + (to - from > MAX_QUOTE ? "…" : "");
}

/** Such as 己经 → 已经, with the unchanged part of the word in a quieter colour. */
function change(finding, choice) {
  const old = quote(finding);
  if (choice === undefined) return html`<span class="change">${old || "‸"}</span>`;
  const [before, after] = finding.around;
  const side = (part) => html`${before}${part}${after}`;
  if (!(before || after) && !(old && choice)) {
    return html`<span class="change"><del>${old}</del><ins>${visible(choice)}</ins></span>`;
  }
  return html`<span class="change">
    <span>${side(html`<em>${old}</em>`)}</span>${icon("arrow-right")}<span>${side(html`<ins>${visible(choice)}</ins>`)}</span>
  </span>`;
}

function suggestion(finding, choice, index) {
  let label = t("replaceWith", visible(choice));
  if (!choice) label = t("delete");
  else if (finding.from === finding.to) label = t("insert", visible(choice));
  return html`<button class="suggestion ${index ? "" : "primary"}" @click=${() => review.accept(finding, choice)}>
    ${label}
  </button>`;
}

function actions(finding) {
  if (isNote(finding)) {
    return html`<div class="actions">
      <button @click=${() => update({ note: finding })}>${t("editNote")}</button>
      <button class="plain" @click=${() => review.skip(finding)}>${t("deleteNote")}</button>
    </div>`;
  }
  return html`<p class="message">${finding.message}</p>
    <div class="actions">
      ${finding.suggestions.map((choice, index) => suggestion(finding, choice, index))}
      <button class="plain skip" @click=${() => review.skip(finding)}>${t("skip")}</button>
    </div>
    ${
      finding.word
        ? html`<button class="link ignore" @click=${() => review.alwaysIgnore(finding)}>
          ${icon("book-plus")}${t("alwaysIgnore", finding.word)}
        </button>`
        : nothing
    }`;
}

export function card(finding) {
  const [isActive, tone] = [finding.id === state.activeId, toneOf(finding)];
  return html`<li class="card ${tone} ${isActive ? "active" : ""}">
    <button class="summary" aria-expanded=${isActive} @click=${() => review.activate(isActive ? null : finding)}>
      <span class="kind">
        <i class="dot"></i>${isNote(finding) ? t("kind.note") : t(`label.${finding.label}`)}
        ${isNote(finding) ? html`<q>${quote(finding)}</q>` : html`<span class="tone">${t(`tone.${tone}`)}</span>`}
      </span>
      ${isNote(finding) ? html`<span class="remark">${finding.message}</span>` : change(finding, finding.suggestions[0])}
    </button>
    ${isActive ? html`<div class="details">${actions(finding)}</div>` : nothing}
  </li>`;
}

export const settledRow = (finding) => html`<li class=${finding.status}>
  ${icon(finding.status === "accepted" ? "check" : "x")}
  ${isNote(finding) ? html`<span class="change">${finding.message}</span>` : change(finding, finding.choice ?? finding.suggestions[0])}
  ${iconButton("undo-2", t("reopen"), () => review.reopen(finding))}
</li>`;

export function focusCard() {
  const target =
    document.querySelector(".card.active .details button") ??
    document.querySelector("#findings h2");
  target.focus({ preventScroll: true });
}
