// A finding is what the server reports, with `from` and `to` in UTF-16 units, and a `status`:
// "open", "skipped", or in a file "accepted", with its `choice`. A teacher's note is one too.
import { newId } from "./state.js";

export const KINDS = ["spelling", "grammar", "punctuation", "other", "note"];
const GRAMMAR = ["M", "R", "S", "W", "sentence"];

export const isNote = (finding) => finding.rule === "note";
export const inTextOrder = (a, b) => a.from - b.from || a.to - b.to;

export function kindOf(finding) {
  if (isNote(finding)) return "note";
  if (GRAMMAR.includes(finding.label)) return "grammar";
  return KINDS.includes(finding.label) ? finding.label : "other";
}

export function toneOf(finding) {
  if (isNote(finding)) return "note";
  if (finding.confident) return "sure";
  return finding.severity === "hint" ? "hint" : "likely";
}

/** Whether the two can't both be applied. */
export const clash = (a, b) =>
  (a.from < b.to && b.from < a.to) || (a.from === b.from && a.to === b.to);

/** Those that await a decision, and the notes. An accepted change settles its rivals. */
export function openFindings(doc) {
  const accepted = doc.findings.filter(({ status }) => status === "accepted");
  return doc.findings.filter(
    (finding) =>
      finding.status === "open" &&
      (isNote(finding) || !accepted.some((other) => clash(finding, other))),
  );
}

export const countOpen = (doc) => openFindings(doc).filter((finding) => !isNote(finding)).length;

/** Where they stand after an edit. Those whose own text changed are gone, except notes. */
export function mapped(findings, changes) {
  return findings.flatMap((finding) => {
    const from = changes.mapPos(finding.from, 1);
    const to = Math.max(from, changes.mapPos(finding.to, -1));
    let isTouched = false;
    changes.iterChangedRanges((start, end) => {
      isTouched ||= clash(finding, { from: start, to: end });
    });
    return isTouched && !isNote(finding) ? [] : [{ ...finding, from, to }];
  });
}

/** A new check's findings, with the decisions and notes of the old ones. */
export function merged(old, found) {
  const key = ({ from, to, rule }) => `${from} ${to} ${rule}`;
  const kept = old.filter((finding) => finding.status !== "open" || isNote(finding));
  const decided = new Set(kept.map(key));
  const ids = new Map(old.map((finding) => [key(finding), finding.id]));
  const fresh = found
    .filter((finding) => !decided.has(key(finding)))
    .map((finding) => {
      const id = ids.get(key(finding)) ?? newId();
      ids.delete(key(finding));
      return { ...finding, id, status: "open" };
    });
  return [...kept, ...fresh].sort(inTextOrder);
}
