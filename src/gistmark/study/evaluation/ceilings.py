"""The paper's ceilings for any corpus: MSW and MUSW, from source sentences that a model labels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median_high

from gistmark.errors import InputError
from gistmark.extract.oracle import Objective, best_extract
from gistmark.extract.predicted import predict, with_predictions
from gistmark.formats.records import Part
from gistmark.gold.pyramid import Pyramid, typed_pyramid
from gistmark.gold.topic import Topic
from gistmark.measure.cases import (
    MSW,
    MUSW,
    PREDICTED_MSW,
    PREDICTED_MUSW,
    Case,
    Entry,
    Who,
    as_lines,
)
from gistmark.runs.object_parts import fingerprint
from gistmark.runs.runner import Done, json_line, parsed_line
from gistmark.study.content.scores import share_held
from gistmark.study.evaluation.model import EvaluationSettings, EvaluationTask
from gistmark.study.evaluation.parts import topic_parts, topics_in
from gistmark.suggest.matching.matcher import Matcher
from gistmark.text.document import Document
from gistmark.text.sentences import split_sentences
from gistmark.text.spacing import count_words
from gistmark.text.tokeniser import Text
from gistmark.text.units import Budget

# The name carries the flag into every table, whichever measure it shows.
_OBJECTIVES: dict[Who, Objective] = {PREDICTED_MSW: "total", PREDICTED_MUSW: "unique"}
_LEAST_PROBABILITY = 0.5
_BOTH = "MSW and MUSW from predicted labels"


def add_predicted_ceilings(
    task: EvaluationTask, settings: EvaluationSettings, *, drafted: bool
) -> bool:
    """Give both extracts to each topic with a source and SCUs. Return whether any got them."""
    by_key = {
        key: case
        for key, case in task.cases.items()
        if case.scus and not case.wordless and (case.source or case.topic.documents)
    }
    cases = list(by_key.values())
    if not cases:
        return False
    # Labelling a source takes as long as judging ten summaries, so drafts get it on request.
    if drafted and not (settings.match or settings.model or settings.llm):
        task.leave_out(_BOTH, "with drafted SCUs, ask for them with `match`")
        return False
    if settings.words or settings.characters or settings.sentences:
        budget = Budget.from_options(settings.words, settings.characters, settings.sentences)
    else:
        budget = Budget.from_options(_usual_words(cases), None, None)
    job = _CeilingsJob(budget, Matcher(settings.model))
    for done in task.way_to_run(settings.run).over(job, topic_parts(by_key), None):
        for key, extracts, notes, cause in map(parsed_line, done.lines.splitlines()):
            case = by_key[key]
            for who, text in zip(_OBJECTIVES, extracts, strict=False):
                case.entries[who] = task.shelved(Entry([text]))
            task.notes += notes
            if cause:
                task.leave_out(_BOTH, cause, case)
    task.notes.append(
        f"The predicted MSW and MUSW are the extracts of up to {budget} with the most SCU weight, "
        "counting an SCU every time (MSW) or once (MUSW). A model said which source sentences "
        "hold which SCUs. A summary that is longer, or in its own words, can pass them."
    )
    return any(PREDICTED_MUSW in case.entries for case in cases)


def _usual_words(cases: Sequence[Case]) -> int:
    """Of the middle reference, or with no references, of the middle summary."""
    texts: Iterable[Text] = (text for case in cases for text in case.references.values())
    if not any(case.references for case in cases):
        entries = (entry for case in cases for entry in case.entries.values())
        texts = (text for entry in entries for text in entry.texts)
    return max(median_high(count_words(as_lines(text)) for text in texts), 1)


@dataclass(frozen=True)
class _CeilingsJob:
    """Gives a line for each topic: its key, both extracts, any notes, and why there are none."""

    budget: Budget
    matcher: Matcher

    @property
    def signature(self) -> str:
        return fingerprint(self)

    def __call__(self, part: Part) -> Done:
        lines = []
        for key, case in topics_in(part).items():
            try:
                lines.append(json_line([key, *self._extracts(case), None]))
            except InputError as error:
                lines.append(json_line([key, [], [], error.cause]))
        return Done(len(lines), b"".join(lines), [])

    def _extracts(self, case: Case) -> tuple[list[list[str]], list[str]]:
        """People's labels stand, and only the other sentences get predicted ones."""
        topic = _with_source(case)
        predictions = predict(topic, _pyramid(case), self.matcher, _LEAST_PROBABILITY)
        gold = with_predictions(topic.scu_gold(), predictions)
        texts, notes = [], []
        for who, objective in _OBJECTIVES.items():
            extract = best_extract(gold, self.budget, objective)
            texts.append([unit.text for unit in extract.sentences])
            if not extract.optimal:
                notes.append(f"{who.name} of {topic.name} is not proven: {extract.reason}.")
        return texts, notes


def _with_source(case: Case) -> Topic:
    if case.source is None:
        return case.topic
    sentences = split_sentences(case.source) if isinstance(case.source, str) else case.source
    document = Document.from_sentences(case.topic.name, filter(str.strip, sentences))
    return replace(case.topic, documents=(document,))


def _pyramid(case: Case) -> Pyramid:
    if case.pyramid and case.pyramid.scus:
        return case.pyramid
    return typed_pyramid(case.topic.name, case.scus, case.weights or None)


def confirmed_ceilings(case: Case) -> Iterator[tuple[Entry, float]]:
    """MSW and MUSW with their content, by the labels that people gave the source's sentences."""
    if not (case.pyramid and case.topic.labels):
        return
    for entry in filter(None, map(case.entries.get, (MSW, MUSW))):
        labels = [case.topic.labels.get(index) for index in entry.draws[0]]
        held = {scu.uid for label in labels if label for scu in label.scus}
        scus = case.pyramid.scus
        content = share_held([scu.weight for scu in scus], [scu.uid in held for scu in scus])
        if content is not None:
            yield entry, content
