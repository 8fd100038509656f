"""Makes the extracts that systems are measured against, and finds the sentences of the others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from gistmark.extract.baselines import Baseline, random_draws
from gistmark.extract.golds import GoldChoice
from gistmark.extract.oracle import best_extract
from gistmark.extract.result import Extract
from gistmark.gold.topic import Topic
from gistmark.measure.cases import BOUND, MSW, MUSW, UNIFORM, WEIGHTED, Case, Entry, Who
from gistmark.measure.draws import DrawnExtracts
from gistmark.measure.protocol import NEEDS, first_lack
from gistmark.measure.tracing import Tracer
from gistmark.study.evaluation.model import EvaluationSettings, EvaluationTask
from gistmark.suggest.given import GivenScores
from gistmark.suggest.method import Method
from gistmark.text.sentences import split_sentences
from gistmark.text.tokeniser import Text
from gistmark.text.units import Budget

_NO_BUDGET = "no summary shows what the length limit is; give it with `words`"


def extract_entry(case: Case, draws: Iterable[Sequence[int]]) -> Entry:
    sentences = [unit.text for unit in case.topic.units]
    listed = [tuple(draw) for draw in draws]
    return Entry([[sentences[index] for index in draw] for draw in listed], listed)


def _in_reading_order(extract: Extract) -> Entry:
    return Entry([[unit.text for unit in extract.sentences]], [extract.indices])


def add_extracts(task: EvaluationTask, case: Case, settings: EvaluationSettings) -> None:
    budget = Budget.from_options(task.words or 1, None, None)
    why_no_extract = first_lack(case, ["source"])
    if not why_no_extract and not task.words:
        why_no_extract = _NO_BUDGET

    why_no_oracle = why_no_extract
    if not (why_no_oracle or case.topic.labels or case.topic.markings):
        why_no_oracle = "no sentence has an SCU label or a mark"
    if why_no_oracle:
        task.leave_out("MSW, MUSW and the random baselines", why_no_oracle, case)
    else:
        _add_oracles_and_baselines(task, case, budget, settings)

    why_no_bound = first_lack(case, ["words", "references"]) or why_no_extract
    if why_no_bound:
        task.leave_out("The ROUGE bound", why_no_bound, case)
    else:
        _add_bound(task, case, budget, settings)

    if settings.methods and why_no_extract:
        task.leave_out("Built-in methods", why_no_extract, case)
    elif settings.methods:
        _add_methods(task, case, budget, settings)


def _add_oracles_and_baselines(
    task: EvaluationTask, case: Case, budget: Budget, settings: EvaluationSettings
) -> None:
    gold = case.gold = GoldChoice().of(case.topic)

    def baseline(kind: Baseline) -> Entry:
        draws = random_draws(case.topic, gold, budget, kind, settings.seed, settings.draws)
        sentences = [unit.text for unit in case.topic.units]
        return Entry(DrawnExtracts(draws, sentences), DrawnExtracts(draws, range(len(sentences))))

    case.entries[MSW] = _in_reading_order(best_extract(gold, budget, "total"))
    case.entries[MUSW] = _in_reading_order(best_extract(gold, budget, "unique"))
    case.entries[UNIFORM] = baseline("uniform")
    if case.topic.labels:
        case.entries[WEIGHTED] = baseline("weighted")
    else:
        why = "marks do not say how many peers used a sentence"
        task.leave_out("The weighted random baseline", why, case)


def _add_bound(
    task: EvaluationTask, case: Case, budget: Budget, settings: EvaluationSettings
) -> None:
    from gistmark.extract.settings import OracleSearch, RougeOptions
    from gistmark.extract.topic_rouge import best_rouge_extract

    search = OracleSearch("rouge-2", budget)
    choice = GoldChoice(update=False)
    rouge = RougeOptions(
        profile=settings.profile,
        stem=settings.stem,
        stop_words=settings.stop_words,
        language=settings.language,
        segmented=settings.segmented,
    )
    best = best_rouge_extract(case.topic, choice, search, rouge)
    case.entries[BOUND] = _in_reading_order(best)
    if not best.optimal:
        task.notes.append(f"The ROUGE bound of {best.topic} is not proven: {best.reason}.")


def _add_methods(
    task: EvaluationTask, case: Case, budget: Budget, settings: EvaluationSettings
) -> None:
    case.entries.update(summaries_by(settings.methods, case.topic, budget))
    if case.wordless:
        task.notes.append(f"Built-in methods read words, and {NEEDS['words'].lack}: expect little.")


def summaries_by(methods: Mapping[str, Method], topic: Topic, budget: Budget) -> dict[Who, Entry]:
    from gistmark.extract.summarising import choose
    from gistmark.suggest.cleaning import without_datelines
    from gistmark.suggest.source import Source

    whole = Source(topic)
    cleaned = without_datelines(whole)
    entries = {}
    for name, method in methods.items():
        source = whole if isinstance(method, GivenScores) else cleaned
        indices = tuple(choose(source, method, budget))
        text = [source.units[index].text for index in indices]
        entries[Who(name, "method")] = Entry([text], [indices])
    return entries


def trace_texts(case: Case) -> None:
    """Peers' annotations already give their SCUs, so only marks need their sentences."""
    kinds = ("added", "system") if case.topic.markings else ("added",)
    untraced = [
        entry
        for who, entry in case.entries.items()
        if who.kind in kinds and entry.texts and not entry.draws
    ]
    if not untraced or not len(case.topic.units):
        return
    tracer = Tracer(case.topic.units)
    known_sentences = {" ".join(unit.text.split()) for unit in case.topic.units}
    for entry in untraced:
        indices: list[int] = []
        for trace in tracer.trace(_sentences(entry.texts[0], known_sentences)):
            is_exact = trace.kind == "exact"
            if not trace.units or (case.wordless and not is_exact):
                entry.untraced += (trace.line,)
            elif not is_exact and indices and indices[-1] == trace.units[0]:
                # This line goes on with the sentence that the one before began.
                indices += trace.units[1:]
            else:
                indices += trace.units
        entry.draws = [tuple(indices)]


def _sentences(text: Text, known_sentences: set[str]) -> list[str]:
    """A line that is a sentence of the documents is not split again."""
    sentences = []
    for written in text.split("\n") if isinstance(text, str) else text:
        line = " ".join(written.split())
        if line in known_sentences:
            sentences.append(line)
        elif line:
            sentences += split_sentences(line)
    return sentences
