// A pyramid in a sheet, and the edits that can be made to it.

import { bisect, Text } from "../text.js";

/** @import { Contributor, Entries, Part, PyramidText, ScuEntry, Span } from "../server.js" */
/** @import { TypedScu } from "../server.js" */
/** @import { Suggestion } from "./draft.js" */
/** @import { Sheet } from "../sheet.js" */

/** @typedef {ScuEntry & {uid: string}} Scu */

/**
 * @param {Contributor} contributor
 * @returns {Span[]}
 */
export const spansOf = (contributor) => contributor.parts.map(([, start, end]) => [start, end]);
/**
 * @param {Span} a
 * @param {Span} b
 */
export const touches = (a, b) => a[0] < b[1] && b[0] < a[1];

/** @param {ScuEntry} scu */
export const weightOf = (scu) => scu.weight ?? scu.contributors.length;
/** A typed SCU has a weight of its own, and needs no contributor. @param {ScuEntry} scu */
export const isTyped = (scu) => scu.weight !== undefined;

/** @type {PyramidText} */
const NO_TEXT = { text: "", references: [], pattern: null };

export class Pyramid {
  text = new Text("");
  /** @type {Array<{author?: string, header: number, body: Span}>} */
  references = [];
  /** @type {Scu[]} */
  scus = [];

  /**
   * @param {Sheet} sheet
   * @param {PyramidText | null} offered The `text` entry to write with the first edit.
   * @param {number} lastUid
   */
  constructor(sheet, offered, lastUid) {
    this.sheet = sheet;
    /** @type {PyramidText} */
    this.entry = offered ?? NO_TEXT;
    this.lastUid = lastUid;
    sheet.onChange(() => this.#read());
    this.#read();
  }

  #read() {
    const { sheet } = this;
    // Undoing the first edit takes the text away, but the page goes on showing it.
    // Typed SCUs may have come without any text, and then the topic's references are shown.
    if (sheet.entries.text?.text) this.entry = sheet.entries.text;
    this.text = new Text(this.entry.text);
    const references = this.entry.references.map(([author, header, , ...body]) => ({
      author,
      header,
      body,
    }));
    this.references = references.length
      ? references
      : [{ header: 0, body: [0, [...this.entry.text].length] }];
    this.scus = sheet
      .list("scu")
      .map(([key, scu]) => ({ ...scu, uid: key.slice(4) }))
      .sort((a, b) => a.order - b.order);
    const past = [...sheet.undoStack, ...sheet.redoStack].flatMap(({ changes }) =>
      changes.map(([key]) => key),
    );
    for (const key of [...Object.keys(sheet.entries), ...past]) {
      this.lastUid = Math.max(this.lastUid, Number(key.match(/:(\d{1,9})$/)?.[1] ?? 0));
    }
  }

  /** @param {string | null} uid */
  find = (uid) => this.scus.find((scu) => scu.uid === uid);
  /** @param {number} point */
  referenceAt = (point) => Math.max(0, bisect(this.references, ({ header }) => header > point) - 1);
  /** @param {Contributor} contributor */
  sourceOf = (contributor) => this.referenceAt(contributor.parts[0][1]);
  /** @param {Contributor} contributor */
  authorOf = (contributor) => this.references[this.sourceOf(contributor)].author ?? "–";

  /**
   * The place of the SCU's contributor from the reference at an offset, or -1. A text without headers has no limit.
   * @param {Pick<Scu, "contributors">} scu
   * @param {number} point
   */
  placeFor(scu, point) {
    if (!this.entry.references.length) return -1;
    return scu.contributors.findIndex(
      (contributor) => this.sourceOf(contributor) === this.referenceAt(point),
    );
  }

  /**
   * @param {Span} span
   * @returns {string} The new uid.
   */
  create(span) {
    const contributor = this.#withParts({}, [this.#part(span)]);
    const scu = this.#fresh(contributor.label.replace(/\s+/g, " "), [contributor]);
    this.#save("create scu", [scu]);
    return scu.uid;
  }

  /**
   * @param {Suggestion[]} suggestions They become typed SCUs, as one edit.
   * @param {string} [action]
   */
  accept(suggestions, action = "accept draft") {
    /** @type {Entries} */
    const dealtWith = {};
    const scus = suggestions.map(({ uid, key, label, weight, importance }, index) => {
      if (key) dealtWith[`dropped:${key}`] = true;
      const scu = this.find(uid ?? null) ?? this.#fresh(label, [], index);
      return { ...scu, label, weight, importance, drafted: undefined };
    });
    this.#save(action, scus, dealtWith);
  }

  /** @param {Suggestion} suggestion */
  drop({ uid, key, label }) {
    /** @type {Entries} */
    const values = { text: this.entry };
    if (uid) values[`scu:${uid}`] = null;
    if (key) values[`dropped:${key}`] = true;
    this.sheet.edit("drop draft", values, { quote: label });
  }

  /**
   * @param {TypedScu[]} typed
   * @returns {number} How many were new.
   */
  addTyped(typed) {
    const labels = new Set(this.scus.map(({ label }) => label));
    const added = [];
    for (const scu of typed) {
      if (!labels.has(scu.label)) added.push(scu);
      labels.add(scu.label);
    }
    if (added.length) this.accept(added, "type scus");
    return added.length;
  }

  /**
   * A contributor, or a further part if the SCU has one from this reference.
   * @param {Scu} scu
   * @param {Span} span
   */
  add(scu, span) {
    const contributors = this.#joined(scu, [this.#withParts({}, [this.#part(span)])]);
    this.#save(contributors.length > scu.contributors.length ? "add contributor" : "add part", [
      { ...scu, contributors },
    ]);
  }

  /**
   * Take words out of an SCU.
   * @param {Scu} scu
   * @param {Span} span
   */
  subtract(scu, span) {
    const [first, last] = this.references[this.referenceAt(span[0])].body;
    /** @param {Part} part */
    const rest = (part) => {
      const [, start, end] = part;
      if (!touches([start, end], span)) return [part];
      const before = this.text.trim([Math.max(start, first), span[0]]);
      const after = this.text.trim([span[1], Math.min(end, last)]);
      return [before, after].filter((piece) => piece !== null).map(this.#part);
    };
    const contributors = scu.contributors.map((contributor) =>
      spansOf(contributor).some((partSpan) => touches(partSpan, span))
        ? this.#withParts(contributor, contributor.parts.flatMap(rest))
        : contributor,
    );
    this.#keep(
      "remove text",
      scu,
      contributors.filter(({ parts }) => parts.length),
    );
  }

  /**
   * @param {Scu} scu
   * @param {number} index
   */
  removeContributor = (scu, index) =>
    this.#keep("remove contributor", scu, scu.contributors.toSpliced(index, 1));
  /** @param {Scu} scu */
  remove = (scu) =>
    this.sheet.edit("delete scu", { [`scu:${scu.uid}`]: null }, { quote: scu.label });

  /**
   * @param {Scu} scu
   * @param {string} label
   * @param {string} comment
   * @param {string[]} notes A comment for each contributor.
   */
  describe(scu, label, comment, notes) {
    const contributors = scu.contributors.map((contributor, index) => ({
      ...contributor,
      comment: notes[index] || null,
    }));
    this.#save(label === scu.label ? "comment" : "relabel", [
      { ...scu, label, comment: comment || null, contributors },
    ]);
  }

  /**
   * Moving the last contributor is a merge, so that peers can follow.
   * @param {Scu} scu
   * @param {number} index
   * @param {Scu} target
   */
  move(scu, index, target) {
    if (scu.contributors.length === 1 && !isTyped(scu)) return this.merge(scu, target);
    this.#save("move contributor", [
      { ...scu, contributors: scu.contributors.toSpliced(index, 1) },
      { ...target, contributors: this.#joined(target, [scu.contributors[index]]) },
    ]);
  }

  /**
   * @param {Scu} scu
   * @param {Scu} target
   */
  merge(scu, target) {
    const merged = {
      ...target,
      comment: bothComments(target, scu),
      contributors: this.#joined(target, scu.contributors),
    };
    if (isTyped(scu) || isTyped(target)) {
      merged.weight = Math.max(weightOf(scu), weightOf(target));
      merged.importance =
        scu.importance === "vital" ? "vital" : (target.importance ?? scu.importance);
    }
    this.#save("merge scus", [merged], {
      [`scu:${scu.uid}`]: null,
      [`merged:${scu.uid}`]: target.uid,
    });
  }

  /**
   * A contributor can both stay and go.
   * @param {Scu} scu
   * @param {Contributor[]} staying
   * @param {Contributor[]} going
   * @param {string} label
   * @returns {string} The new uid.
   */
  split(scu, staying, going, label) {
    const made = {
      ...this.#fresh(label, this.#joined({ contributors: [] }, going)),
      from: scu.uid,
      weight: scu.weight,
      importance: scu.importance,
    };
    this.#save("split scu", [{ ...scu, contributors: staying }, made]);
    return made.uid;
  }

  /**
   * @param {Span} span
   * @returns {Part}
   */
  #part = (span) => [this.text.slice(span), ...span];
  /**
   * @param {Partial<Contributor>} contributor
   * @param {Part[]} parts
   */
  #withParts = (contributor, parts) => ({
    ...contributor,
    label: parts.map(([label]) => label).join(" ... "),
    parts,
  });

  /**
   * @param {string} label
   * @param {Contributor[]} contributors
   * @param {number} [earlier] How many others the same edit makes before it.
   */
  #fresh(label, contributors, earlier = 0) {
    return {
      uid: String(this.lastUid + 1 + earlier),
      label,
      order: (this.scus.at(-1)?.order ?? -1) + 1 + earlier,
      contributors,
    };
  }

  /**
   * An SCU's contributors with more. Two from one reference become one.
   * @param {Pick<Scu, "contributors">} scu
   * @param {Contributor[]} added
   */
  #joined(scu, added) {
    const contributors = [...scu.contributors];
    for (const contributor of added) {
      const index = this.placeFor({ contributors }, contributor.parts[0][1]);
      const held = contributors[index];
      if (!held) contributors.push(contributor);
      else
        contributors[index] = this.#withParts(
          { comment: bothComments(held, contributor) },
          this.#united(held, contributor),
        );
    }
    return contributors;
  }

  /**
   * Parts that overlap or adjoin become one. Those that an imported file has astray stay as they are.
   * @param {Contributor} a
   * @param {Contributor} b
   */
  #united(a, b) {
    const source = this.sourceOf(a);
    const [first, last] = this.references[source].body;
    /** @param {Part} part */
    const inside = ([, start, end]) => first <= start && start < end && end <= last;
    const all = [...a.parts, ...b.parts].sort((x, y) => x[1] - y[1]);
    /** @type {Part[]} */
    const parts = [];
    for (const part of all.filter(inside)) {
      const previous = parts.at(-1);
      if (!previous || this.text.trim([previous[2], part[1]])) parts.push(part);
      else parts[parts.length - 1] = this.#part([previous[1], Math.max(previous[2], part[2])]);
    }
    /** @param {Part} part */
    const foreign = (part) => this.referenceAt(part[1]) !== source;
    return [
      ...parts,
      ...all
        .filter((part) => !inside(part))
        .sort((x, y) => Number(foreign(x)) - Number(foreign(y))),
    ];
  }

  /**
   * @param {string} action
   * @param {Scu} scu
   * @param {Contributor[]} contributors
   */
  #keep(action, scu, contributors) {
    if (contributors.length || isTyped(scu)) this.#save(action, [{ ...scu, contributors }]);
    else this.remove(scu);
  }

  /**
   * @param {string} action
   * @param {Scu[]} scus
   * @param {Entries} [more]
   */
  #save(action, scus, more) {
    const values = Object.fromEntries(scus.map(({ uid, ...scu }) => [`scu:${uid}`, scu]));
    this.sheet.edit(action, { text: this.entry, ...values, ...more }, { quote: scus[0].label });
  }
}

/**
 * @param {{comment?: string | null}} a
 * @param {{comment?: string | null}} b
 */
const bothComments = (a, b) =>
  [...new Set([a.comment, b.comment])].filter(Boolean).join("\n") || null;

/**
 * A corpus's references have no authors, and are named reference1 and so on.
 * @param {string} author
 */
export const referenceLabel = (author) => `Reference ${author.replace(/^reference(?=\d+$)/, "")}`;
