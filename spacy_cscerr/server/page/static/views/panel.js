// The side panel: the filter, and the cards of the current document.
import { isNearlyChecked } from "../checking.js";
import { turn } from "../files.js";
import { KINDS, countOpen, kindOf, openFindings } from "../findings.js";
import { t } from "../language.js";
import * as review from "../review.js";
import { current, draft, files, state, update } from "../state.js";
import { html, nothing, render, repeat } from "../vendor/libraries.js";
import { card, focusCard, settledRow } from "./cards.js";
import { icon } from "./parts.js";

const PAGE = 100; // cards; a book may have thousands

function filters(open) {
  const byKind = Map.groupBy(open, kindOf);
  if (byKind.size < 2) return nothing;
  const chosen = byKind.has(state.filter) ? state.filter : "all";
  const chip = (
    kind,
    n,
  ) => html`<button class="chip" data-kind=${kind} aria-pressed=${kind === chosen}
    @click=${() => update({ filter: kind })}>${t(`kind.${kind}`)} <span>${n}</span></button>`;
  return html`<div class="chips" role="group" aria-label=${t("filter")}>
    ${chip("all", open.length)}
    ${KINDS.filter((kind) => byKind.has(kind)).map((kind) => chip(kind, byKind.get(kind).length))}
  </div>`;
}

function cards(findings) {
  const start = PAGE * Math.floor(Math.max(0, findings.indexOf(review.active())) / PAGE);
  const more = (index, label) =>
    findings[index] &&
    html`<button class="more" @click=${() => review.activate(findings[index])}>${t(label)}</button>`;
  return html`${more(start - 1, "earlier")}
    <ol class="cards">${repeat(findings.slice(start, start + PAGE), ({ id }) => id, card)}</ol>
    ${more(start + PAGE, "later")}`;
}

function blank(doc) {
  if (doc.problem) return nothing;
  if (!doc.text || !isNearlyChecked(doc)) {
    const legend = ["sure", "likely", "hint"].map(
      (tone) =>
        html`<dt><span class="mark ${tone}">${t(`tone.${tone}`)}</span></dt><dd>${t(`legend.${tone}`)}</dd>`,
    );
    const isBusy = (doc.text || doc !== draft) && !state.isOffline;
    return html`<div class="blank"><p>${t(isBusy ? "checking" : "waiting")}</p><dl class="legend">${legend}</dl></div>`;
  }
  const hasNext = doc !== draft && doc !== files().at(-1);
  return html`<div class="blank">
    <span class="emblem">${icon("circle-check")}</span>
    <h3>${t(doc.findings.length ? "allDone" : "clean")}</h3>
    <p>${t("caution")}</p>
    ${hasNext ? html`<button class="primary" @click=${() => turn(1)}>${t("nextFile")}</button>` : nothing}
  </div>`;
}

function panel() {
  const doc = current();
  const [findings, nOpen, nSure] = [review.listed(), countOpen(doc), review.sureOnes().length];
  const settled = doc.findings.filter(({ status }) => status !== "open");
  return html`
    <div class="top">
      <h2 tabindex="-1" aria-live="polite">${t("suggestions")} ${nOpen ? html`<span class="count">${nOpen}</span>` : nothing}</h2>
      ${
        nSure
          ? html`<button class="soft" id="accept-sure" @click=${review.acceptSure}>${icon("check-check")}${t("acceptSure", nSure)}</button>`
          : nothing
      }
    </div>
    ${filters(openFindings(doc))}
    <div class="scroller">
      ${cards(findings)} ${nOpen ? nothing : blank(doc)}
      ${
        settled.length
          ? html`<details class="settled">
            <summary>${t("settled", settled.length)}</summary>
            <ul>${settled.map(settledRow)}</ul>
          </details>`
          : nothing
      }
    </div>
  `;
}

let shownId;

/** The active card stays in view, and gets the focus when the one that had it is gone. */
export function drawPanel(element) {
  const hadFocus = element.contains(document.activeElement);
  render(panel(), element);
  const hasMoved = shownId !== state.activeId;
  if (hasMoved) element.querySelector(".card.active")?.scrollIntoView({ block: "nearest" });
  if (hadFocus && (!element.contains(document.activeElement) || (hasMoved && state.activeId)))
    focusCard();
  shownId = state.activeId;
}
