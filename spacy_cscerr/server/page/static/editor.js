// The text, with its findings marked in place.
import { toneOf } from "./findings.js";
import { t } from "./language.js";
import { draft } from "./state.js";
import {
  Compartment,
  Decoration,
  EditorState,
  EditorView,
  StateEffect,
  StateField,
  WidgetType,
  history,
  historyKeymap,
  isolateHistory,
  keymap,
  placeholder,
  standardKeymap,
  undo,
} from "./vendor/libraries.js";

/** Something that isn't in the text: the sign of a gap, or an accepted change. */
class Inset extends WidgetType {
  constructor(className, text = "") {
    super();
    Object.assign(this, { className, text });
  }
  eq(other) {
    return other.className === this.className && other.text === this.text;
  }
  toDOM() {
    const { className, text } = this;
    return Object.assign(document.createElement("span"), { className, textContent: text });
  }
  ignoreEvent() {
    return false;
  }
}

function decorate(finding, isActive) {
  const { from, to } = finding;
  const inset = (...parts) =>
    Decoration.widget({ widget: new Inset(...parts), side: -1 }).range(to);
  const mark = (name) => Decoration.mark({ class: name }).range(from, to);
  if (finding.status === "accepted") {
    return [
      ...(from < to ? [mark("removed")] : []),
      ...(finding.choice ? [inset("inserted", finding.choice)] : []),
    ];
  }
  const look = `${toneOf(finding)}${isActive ? " active" : ""}`;
  return [from < to ? mark(`mark ${look}`) : inset(`gap ${look}`)];
}

const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, { changes, effects }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});
const wording = new Compartment();
const worded = (doc) => [
  doc === draft ? placeholder(t("placeholder")) : [],
  EditorView.contentAttributes.of({ "aria-label": doc.name ?? t("draft") }),
];

const view = new EditorView({ parent: document.getElementById("editor") });
const left = new Map(); // the caret and undo history of each document that was shown
let shown, shownText, shownWording, handlers;

/** `onEdit(changes, text)`, `onCaret(position)`, and `onComposed()` when an input method is done. */
export function listen(given) {
  handlers = given;
}

function stateOf(doc) {
  return EditorState.create({
    // A file's line ends keep their length, since findings count from its own text.
    doc:
      doc === draft
        ? doc.text
        : doc.text.replaceAll("\r\n", "\u200b\n").replace(/[\r\u2028]/g, "\n"),
    extensions: [
      marks,
      wording.of(worded(doc)),
      EditorView.lineWrapping,
      keymap.of(standardKeymap),
      doc === draft
        ? [history(), keymap.of(historyKeymap)]
        : [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: "none" })],
      EditorView.domEventHandlers({
        drop: (event) => event.dataTransfer.files.length > 0, // the page opens those
        compositionend: () => void setTimeout(handlers.onComposed, 60),
      }),
      EditorView.updateListener.of(({ changes, docChanged, state, transactions }) => {
        if (docChanged) handlers.onEdit(changes, (shownText = state.doc.toString()));
        else if (transactions.some((own) => own.isUserEvent("select"))) {
          handlers.onCaret(state.selection.main.head);
        }
      }),
    ],
  });
}

export const isComposing = () => view.compositionStarted;
export const selection = () => view.state.selection.main;
export const focus = () => view.focus();
export const undoEdit = () => undo(view);

export function show(doc, findings, activeId) {
  if (doc !== shown || doc.text !== shownText) {
    if (shown)
      left.set(shown.id, { text: shownText, state: view.state, top: view.scrollSnapshot() });
    const earlier = left.get(doc.id)?.text === doc.text ? left.get(doc.id) : null;
    view.setState(earlier?.state ?? stateOf(doc));
    view.dispatch({ effects: earlier?.top ?? EditorView.scrollIntoView(0, { yMargin: 100 }) });
    [shown, shownText, shownWording] = [doc, doc.text, null];
  }
  if (isComposing()) return; // redrawing the line would end the composition
  const ranges = findings.flatMap((finding) => decorate(finding, finding.id === activeId));
  const effects = [setMarks.of(Decoration.set(ranges, true))];
  if (shownWording !== t("placeholder")) effects.push(wording.reconfigure(worded(doc)));
  shownWording = t("placeholder");
  view.dispatch({ effects });
}

/** As one step of the undo history. */
export function replace(changes) {
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

export function reveal({ from }) {
  view.dispatch({
    selection: { anchor: from },
    effects: EditorView.scrollIntoView(from, { yMargin: 80 }),
  });
}
