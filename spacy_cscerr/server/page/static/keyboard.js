// Shortcuts. Everything else is a button, which Tab reaches.
import * as editor from "./editor.js";
import { isNote } from "./findings.js";
import { turn } from "./files.js";
import * as review from "./review.js";
import { current, draft } from "./state.js";
import { focusCard } from "./views/cards.js";

function go(direction) {
  review.step(direction);
  focusCard();
}

const ANYWHERE = {
  F8: () => go(1),
  "Shift+F8": () => go(-1),
  "Alt+ArrowDown": () => go(1),
  "Alt+ArrowUp": () => go(-1),
  "Alt+KeyM": review.startNote,
  "Alt+PageDown": () => turn(1),
  "Alt+PageUp": () => turn(-1),
};

function skip() {
  const finding = review.active();
  if (finding && !isNote(finding)) review.skip(finding);
}

const IN_CARDS = {
  ArrowDown: () => go(1),
  ArrowUp: () => go(-1),
  Delete: skip,
  Backspace: skip,
  Escape: editor.focus,
};

function actionFor(event) {
  const control = event.ctrlKey || event.metaKey;
  const keys = [control && "Control", event.altKey && "Alt", event.shiftKey && "Shift", event.code];
  const name = keys.filter(Boolean).join("+");
  if (name === "Control+KeyZ") {
    if (current() !== draft) return review.undoDecision;
    return event.target.closest("#editor") ? null : editor.undoEdit;
  }
  return ANYWHERE[name] ?? (event.target.closest("#findings") && IN_CARDS[name]);
}

export function onKey(event) {
  const action = !event.isComposing && !event.target.closest("dialog") && actionFor(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}
