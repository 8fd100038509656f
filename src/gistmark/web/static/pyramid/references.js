// The references, side by side.

import { el, fill } from "../dom.js";
import { Passage } from "../passage.js";
import { referenceLabel, spansOf, touches } from "./model.js";

/** @import { Pyramid, Scu } from "./model.js" */
/** @import { Span } from "../server.js" */

export class References {
  node = el("div.references");
  /** @type {Array<{passage: Passage, share: HTMLElement, node: HTMLElement, words: Span[], gaps: Span[]}>} */
  columns = [];
  /** The column that had the focus last. */
  focused = 0;
  /** @type {string | undefined} */
  #shown;

  /**
   * @param {Pyramid} pyramid
   * @param {{onSelect: () => void, onPick: (uids: string[]) => void}} listeners
   */
  constructor(pyramid, { onSelect, onPick }) {
    this.pyramid = pyramid;
    this.onSelect = onSelect;
    this.onPick = onPick;
  }

  get passage() {
    return this.columns[this.focused].passage;
  }

  get selection() {
    return this.columns.find(({ passage }) => passage.selection)?.passage.selection ?? null;
  }

  /** @param {Passage} [except] */
  clear(except) {
    for (const { passage } of this.columns) if (passage !== except) passage.select(null);
  }

  #build() {
    const { text, references } = this.pyramid;
    this.#shown = text.string;
    this.focused = 0;
    this.columns = references.map(({ author, body }, index) => {
      const label = author ? referenceLabel(author) : "References";
      const onSelect = () => {
        this.clear(passage);
        this.onSelect();
      };
      const passage = new Passage(text, { label, span: body, onSelect, onPick: this.onPick });
      const share = el("small");
      const node = el(
        "section.reference",
        { onfocusin: () => (this.focused = index) },
        el("div.row.spread", null, el("h2", { dir: "auto" }, label), share),
        el("div.words", null, passage.node),
      );
      const words = passage.words.filter((word) => /[\p{L}\p{N}]/u.test(text.slice(word)));
      return { passage, share, node, words, gaps: [] };
    });
    fill(
      this.node,
      this.columns.map(({ node }) => node),
    );
  }

  /** @param {string | null} current A uid. @param {boolean} stressGaps */
  paint(current, stressGaps) {
    if (this.#shown !== this.pyramid.text.string) this.#build();
    const usualStyle = stressGaps ? "muted" : "covered";
    const highlights = this.pyramid.scus.flatMap(({ uid, label, contributors }) =>
      contributors.flatMap(spansOf).map((span) => ({
        span,
        id: uid,
        title: label,
        style: uid === current ? "current" : usualStyle,
      })),
    );
    for (const column of this.columns) {
      const { passage, words, share } = column;
      const inColumn = highlights.filter(({ span }) => touches(span, passage.span));
      const covered = words.map((word) => inColumn.some(({ span }) => touches(span, word)));
      column.gaps = [];
      words.forEach((word, index) => {
        if (covered[index]) return;
        if (index && !covered[index - 1]) column.gaps[column.gaps.length - 1][1] = word[1];
        else column.gaps.push([...word]);
      });
      share.textContent = words.length
        ? `${Math.floor((100 * covered.filter(Boolean).length) / words.length)}% covered`
        : "";
      passage.paint([
        ...inColumn,
        ...(stressGaps ? column.gaps.map((span) => ({ span, style: "wanted" })) : []),
      ]);
    }
  }

  /** @param {Scu} scu */
  reveal(scu) {
    for (const contributor of scu.contributors)
      this.columns[this.pyramid.sourceOf(contributor)].passage.reveal(contributor.parts[0][1]);
  }

  /** @param {number} point */
  goTo(point) {
    this.focused = this.pyramid.referenceAt(point);
    this.passage.focus();
    this.passage.moveTo(point);
  }

  /** Where the next uncovered text starts, going round at the end. */
  nextGap() {
    const starts = this.columns.flatMap(({ gaps }) => gaps.map(([start]) => start));
    return starts.find((start) => start > this.passage.point) ?? starts[0];
  }
}
