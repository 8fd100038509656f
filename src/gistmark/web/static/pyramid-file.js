// A pyramid that came inside imported .pan files. It is read here, and edited once it is in force.

import { button, count, el, factsOf, fill, main } from "./dom.js";
import "./outbox.js";
import { putInForce } from "./pyramid/adopt.js";
import { referenceLabel } from "./pyramid/model.js";

/** @import { FileScu } from "./server.js" */

const facts = factsOf("pyramid-file");

const { topic, digest, files, scus, references } = facts;

async function adopt() {
  if (await putInForce(topic.id, { digest })) location.assign(`/pyramids/${topic.id}`);
}

/** @param {FileScu} scu */
const scuItem = ({ uid, label, contributors }) =>
  el(
    "li",
    { dir: "auto" },
    el("b", null, label),
    el("small", null, ` SCU ${uid}, weight ${contributors.length}`),
    el(
      "ul.quiet",
      null,
      contributors.map((wording) => el("li", null, wording)),
    ),
  );

/** @param {[string, string]} reference */
function referenceCard([author, text]) {
  return el(
    "section.card",
    null,
    el("h2", { dir: "auto" }, referenceLabel(author)),
    el("p.reference", { dir: "auto" }, text),
  );
}

fill(
  main,
  el("p", null, el("a", { href: "/pyramids" }, "Pyramids")),
  el(
    "div.row.spread",
    null,
    el("h1", { dir: "auto" }, `Pyramid of ${topic.name}`),
    button("Put in force", adopt, { class: "primary" }),
  ),
  el(
    "p.quiet",
    null,
    `It came inside ${count(files, ".pan file")}. Put it in force to edit it, or to annotate other peers against it.`,
  ),
  el(
    "section.card",
    null,
    el("h2", null, count(scus.length, "SCU")),
    el("ol.scus", null, scus.map(scuItem)),
  ),
  references.map(referenceCard),
);
main.dataset.ready = "";
