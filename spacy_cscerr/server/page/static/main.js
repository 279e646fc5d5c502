// Joins the parts, and draws the page whenever the state changes.
import { checkAll, connect, draftEdited } from "./checking.js";
import * as editor from "./editor.js";
import { addDropped } from "./files.js";
import { mapped } from "./findings.js";
import { onKey } from "./keyboard.js";
import { t } from "./language.js";
import { activateAt, listed } from "./review.js";
import {
  current,
  draft,
  followOtherTabs,
  onChange,
  restore,
  save,
  state,
  update,
} from "./state.js";
import { render } from "./vendor/libraries.js";
import { documentList } from "./views/documents.js";
import { header } from "./views/header.js";
import { overlays, syncDialogs } from "./views/overlays.js";
import { drawPanel } from "./views/panel.js";
import { footer, toolbar, welcome } from "./views/sheet.js";

const PARTS = { header, documents: documentList, toolbar, welcome, footer, overlays };

function draw() {
  const doc = current();
  document.documentElement.lang = t("tag");
  document.title = t("title");
  document.body.classList.toggle("empty", !doc.text);
  document.getElementById("editor").hidden = doc !== draft && !doc.text;
  const accepted = doc.findings.filter(({ status }) => status === "accepted");
  editor.show(doc, [...listed(), ...accepted], state.activeId);
  for (const [id, view] of Object.entries(PARTS)) render(view(), document.getElementById(id));
  drawPanel(document.getElementById("findings"));
  syncDialogs();
}

editor.listen({
  onEdit(changes, text) {
    Object.assign(draft, { text, findings: mapped(draft.findings, changes) });
    if (!text) draft.findings = [];
    draftEdited(changes);
    save(draft);
  },
  onCaret: activateAt,
  onComposed() {
    update();
    checkAll();
  },
});

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  const isDragging =
    event.type === "dragover" || Boolean(event.type === "dragleave" && event.relatedTarget);
  if (isDragging !== state.isDragging) update({ isDragging });
  if (event.type === "drop") addDropped(event.dataTransfer);
}

async function refresh() {
  if (await connect()) checkAll();
}

// In the page itself, or each new icon would ask the server, which may have stopped.
document.getElementById("icons").innerHTML = await (await fetch("static/vendor/icons.svg")).text();
await restore();
onChange(draw);
followOtherTabs();
addEventListener("keydown", onKey, { capture: true });
addEventListener("focus", refresh);
for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag);
draw();
if (current() === draft) editor.focus();
await refresh();
