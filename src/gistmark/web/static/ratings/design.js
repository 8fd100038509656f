// The form for a new study.

import { messageOf, post } from "../api.js";
import { button, count, el, factsOf, field, fill, main, select } from "../dom.js";
import { folded } from "../text.js";
import { BLINDING } from "./progress.js";

/** @import { Attributes, Child } from "../elements.js" */
/** @import { Question } from "../server.js" */

const facts = factsOf("ratings");

const { choices } = facts;
const MOST_LISTED = 200;
const topics = new Set(choices.topics.map(([id]) => id));
const systems = new Set(choices.ticked);
const raters = new Set();

/**
 * @param {number | null} value
 * @param {Attributes} [attributes]
 */
const number = (value, attributes) =>
  el("input", { type: "number", value, required: true, ...attributes });
const name = el("input", { type: "text", maxlength: 300, dir: "auto" });
const sample = number(null, { min: 1, required: false, placeholder: "All" });
const seed = number(0, { min: 0, max: 2 ** 32 - 1 });
const length = number(100, { min: 1, max: 1_000_000 });
const measure = select(["words", "sentences", "characters"].map((unit) => [unit, unit]));
const [low, high] = choices.scale.map((value) => number(value, { min: -100, max: 100 }));
const others = el("textarea", { rows: 2, dir: "auto" });
const search = el("input", {
  type: "search",
  placeholder: "Search",
  "aria-label": "Search topics",
  oninput: listTopics,
});
const topicList = el("div");
const questions = el("div");
const total = el("span", { role: "status" });
const fault = el("p.fault", { role: "alert" });
const submit = el("button.primary", { type: "submit" }, "Make the study");
const more = button("Add a question", () => addQuestion(["", ""]).focus());

/**
 * @param {Set<string | number>} chosen
 * @param {string | number} value
 * @param {string} label
 */
const tick = (chosen, value, label) =>
  el(
    "label",
    null,
    el("input", {
      type: "checkbox",
      checked: chosen.has(value),
      onchange: ({ target }) => chosen[target.checked ? "add" : "delete"](value),
    }),
    el("bdi", null, label),
  );

const matching = () =>
  choices.topics.filter(([, ...names]) => folded(names.join(" ")).includes(folded(search.value)));

function listTopics() {
  const matches = matching();
  fill(
    topicList,
    matches
      .slice(0, MOST_LISTED)
      .map(([id, ...names]) => tick(topics, id, names.filter(Boolean).join(": "))),
    matches.length > MOST_LISTED &&
      el("p.quiet", null, `Search to see the other ${matches.length - MOST_LISTED}.`),
    !matches.length && el("p.quiet", null, "There is no such topic."),
  );
  recount();
}

/** @param {"add" | "delete"} action */
function tickTopics(action) {
  for (const [id] of matching()) topics[action](id);
  listTopics();
}

function recount() {
  const used = Math.min(sample.valueAsNumber || Infinity, topics.size);
  total.textContent = `${count(used, "topic")} × ${count(systems.size, "kind")} of summary: up to ${count(used * systems.size, "text")} for each rater`;
  more.disabled = questions.children.length >= choices.mostQuestions;
}

/** @param {Question} question */
function addQuestion([title, explanation]) {
  /**
   * @param {string} label
   * @param {string} value
   * @param {boolean} required
   */
  const text = (label, value, required) =>
    el("input", {
      type: "text",
      value,
      required,
      maxlength: 300,
      dir: "auto",
      placeholder: label,
      "aria-label": label,
    });
  const question = text("Question", title, true);
  const remove = () => {
    row.remove();
    recount();
    more.focus();
  };
  const row = el(
    "div.question",
    null,
    question,
    text("Explanation", explanation, false),
    button("Remove", remove, { class: "plain" }),
  );
  questions.append(row);
  recount();
  return question;
}

function design() {
  const typed = others.value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return {
    name: name.value,
    topics: [...topics],
    sample: sample.value ? sample.valueAsNumber : null,
    seed: seed.valueAsNumber,
    systems: choices.systems.map(({ id }) => id).filter((id) => systems.has(id)),
    budget: [measure.value, length.valueAsNumber],
    raters: [...new Set([...raters, ...typed])],
    questions: [...questions.children].map((row) =>
      [...row.querySelectorAll("input")].map((input) => input.value),
    ),
    scale: [low.valueAsNumber, high.valueAsNumber],
  };
}

/** @param {Event} event */
async function make(event) {
  event.preventDefault();
  const sent = design();
  const needed = {
    topic: sent.topics,
    summary: sent.systems,
    rater: sent.raters,
    question: sent.questions,
  };
  const lacking = Object.entries(needed).find(([, chosen]) => !chosen.length);
  fault.textContent = lacking ? `Choose at least one ${lacking[0]}.` : "";
  if (lacking || submit.disabled) return;
  Object.assign(submit, { disabled: true, textContent: "Writing the summaries…" });
  try {
    location.assign(`/ratings/${(await post("/api/studies", sent)).study}`);
  } catch (error) {
    fault.textContent = `No study was made: ${messageOf(error)}`;
    Object.assign(submit, { disabled: false, textContent: "Make the study" }).focus();
  }
}

/**
 * @param {string} title
 * @param {...Child} children
 */
const card = (title, ...children) => el("section.card", null, el("h2", null, title), children);

function topicsCard() {
  return card(
    "Topics",
    el(
      "div.row",
      null,
      search,
      button("All", () => tickTopics("add")),
      button("None", () => tickTopics("delete")),
    ),
    el("fieldset.ticks", { "aria-label": "Topics" }, topicList),
    el(
      "div.fields",
      null,
      field("Random sample", sample, "How many of these to draw."),
      field("Seed", seed, "Also for the random baselines."),
    ),
  );
}

function ratersCard() {
  return card(
    "Raters",
    el(
      "fieldset.ticks",
      { "aria-label": "Raters" },
      el(
        "div",
        null,
        choices.raters.map((rater) => tick(raters, rater, rater)),
      ),
    ),
    field("Other raters", others, "One name a line. Give each their link from the Team page."),
    el("p.quiet", null, BLINDING),
  );
}

/** @param {Child} groups */
function summariesCard(groups) {
  return card(
    "Summaries",
    el("div.groups", null, groups),
    el(
      "p.quiet",
      null,
      "MSW has the greatest SCU weight that fits, and MUSW the greatest if each SCU counts once.",
    ),
    el(
      "div.fields.narrow",
      null,
      field("Length of extracts", length),
      field("Counted in", measure),
    ),
  );
}

function questionsCard() {
  return card(
    "Questions",
    questions,
    more,
    el("div.fields.narrow", null, field("Worst rating", low), field("Best rating", high)),
  );
}

function finishCard() {
  return card(
    "Finish",
    field("Name", name, "Only you see it. Raters see the study's number."),
    fault,
    el("div.row", null, submit, total),
  );
}

export function show() {
  const groups = [...Map.groupBy(choices.systems, ({ group }) => group)].map(([group, members]) =>
    el(
      "fieldset.ticks",
      null,
      el("legend", null, group),
      el(
        "div",
        null,
        members.map(({ id, label }) => tick(systems, id, label)),
      ),
    ),
  );
  choices.questions.forEach(addQuestion);
  listTopics();
  fill(
    main,
    el("h1", null, "New rating study"),
    el(
      "form",
      { onsubmit: make, onchange: recount, oninput: recount },
      el("div.halves", null, topicsCard(), ratersCard()),
      summariesCard(groups),
      questionsCard(),
      finishCard(),
    ),
  );
}
