// The reading view, put together.

import { get, unlessOffline } from "./api.js";
import { button, el, facts, fill, main, tabs } from "./dom.js";
import { actionBar, followKeys, followMouse } from "./reader/controls.js";
import { methodsPanel } from "./reader/methods-panel.js";
import { extractPanel, sentencePanel, suggestedPanel } from "./reader/panels.js";
import { Reader } from "./reader/reader.js";
import { Sheet } from "./sheet.js";

const path = `/api/documents/${facts.document}`;
const adjudicating = facts.person.owner && new URLSearchParams(location.search).get("as") === "gold";
const [doc, sheet, methods] = await Promise.all([
  get(path),
  Sheet.open("marks", facts.document, adjudicating ? "gold" : undefined),
  Sheet.open("methods", 0),
]);
const reader = new Reader(doc, sheet);

const note = (title, text) => text && el("div", null, el("h3", null, title), el("p.prose", { dir: "auto" }, text));
const legend = el("div.legend", null,
  el("h3", null, "How the text looks"),
  el("p", null, el("mark", { "data-badge": "★1" }, "Your mark"), " with its score"),
  el("p", null, el("span.suggested", null, "Suggested"), " and ", el("span.dimmed", null, "dimmed"), " by the methods"),
  el("p", null, el("span.phrase", null, "An indicator phrase"), "; ", el("span.anaphor", null, "a word that refers back")));
if (facts.suggestions === false) legend.append(el("p.quiet", null, "This document comes without suggestions, on purpose."));
const gauge = el("div.gauge");
const panels = {
  Sentence: sentencePanel(reader, [note("Query", doc.query), note("Guidelines", facts.settings.guidelines), legend].filter(Boolean)),
  ...(facts.suggestions !== false && { Methods: methodsPanel(reader, methods), Suggested: suggestedPanel(reader) }),
  Extract: extractPanel(reader, gauge),
};
const side = tabs(panels, (name) => panels[name].refresh?.());
const showKeys = followKeys(reader, (name) => panels[name] && side.show(name).focus());
const [tools, spoken] = [el("div.row"), el("p.unseen", { role: "status" })];

function drawTools() {
  const finished = Boolean(sheet.entries.finished);
  fill(tools,
    button("Undo", () => reader.revert("undo"), { disabled: !sheet.undoStack.length, "data-key": "undo" }),
    button("Redo", () => reader.revert("redo"), { disabled: !sheet.redoStack.length, "data-key": "redo" }),
    button("Keys", showKeys, { "data-key": "keys" }),
    button(finished ? "Finished ✓" : "Finish", () => reader.marking.toggleFinished(),
      { class: "primary", "aria-pressed": finished, "data-key": "finish" }),
    finished && doc.next && el("a", { href: `/documents/${doc.next}` }, "Next document"));
}

// For screen readers, which see neither the cursor nor the badges.
function speak() {
  const marks = reader.marking.marksOn(reader.cursor).map(([, mark]) => `Marked ${mark.score}.`);
  const verdict = { 1: "Suggested.", "-1": "Dimmed." }[reader.verdict(reader.cursor)] ?? "";
  spoken.textContent = `${marks.join(" ") || verdict} ${reader.text.slice(reader.target)}`;
}

fill(main,
  el("div.page", null,
    el("div.heading", null, el("h1", { dir: "auto" }, adjudicating && "Gold standard: ", doc.name), gauge, tools),
    el("div.scroller", null, reader.view.node),
    actionBar(reader), spoken),
  el("aside", { "aria-label": "Help with marking" }, side.nodes));
followMouse(reader);
reader.on("marks", drawTools);
drawTools();
if (doc.sentences.length) {
  // The place in the document is in the address, so a reload returns to it.
  const place = Number(location.hash.slice(1)) - 1;
  reader.on("cursor marks", speak);
  reader.on("cursor", () => history.replaceState(null, "", `#${reader.cursor + 1}`));
  side.show("Sentence");
  reader.moveTo(doc.sentences[place] ? place : 0, { scroll: place > 0 });
}
reader.view.node.focus({ preventScroll: true });
main.dataset.ready = "";
get(`${path}/clauses`).then((clauses) => (reader.clauses = clauses))
  .then(() => get(`${path}/anaphors`)).then((found) => reader.flag(found))
  .then(() => (main.dataset.analysed = ""), unlessOffline);
