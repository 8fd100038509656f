"""Build gold standards for extractive summarisation, and judge summaries against them.

Names load on first use, so that importing gistmark costs next to nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gistmark.errors import InputError as InputError
from gistmark.errors import InputWarning as InputWarning
from gistmark.version import __version__ as __version__

if TYPE_CHECKING:
    from gistmark.api.demo import demo as demo
    from gistmark.api.oracle import oracle as oracle
    from gistmark.api.pyramid import pyramid as pyramid
    from gistmark.api.rouge import rouge as rouge
    from gistmark.api.stats import stats as stats
    from gistmark.extract.result import Extract as Extract
    from gistmark.formats.recognise import read as read
    from gistmark.formats.recognise import write as write
    from gistmark.gold.model import Gold as Gold
    from gistmark.gold.pyramid import PeerAnnotation as PeerAnnotation
    from gistmark.gold.pyramid import Pyramid as Pyramid
    from gistmark.gold.topic import Topic as Topic
    from gistmark.measure.pyramid import PyramidScore as PyramidScore
    from gistmark.study.oracle_runs import RougeExtract as RougeExtract
    from gistmark.study.rouge_scores import RougeScores as RougeScores
    from gistmark.study.rouge_scores import RougeSummary as RougeSummary
    from gistmark.text.document import Document as Document

_HOMES = {
    "Document": "text.document",
    "Extract": "extract.result",
    "Gold": "gold.model",
    "PeerAnnotation": "gold.pyramid",
    "Pyramid": "gold.pyramid",
    "PyramidScore": "measure.pyramid",
    "RougeExtract": "study.oracle_runs",
    "RougeScores": "study.rouge_scores",
    "RougeSummary": "study.rouge_scores",
    "Topic": "gold.topic",
    "demo": "api.demo",
    "oracle": "api.oracle",
    "pyramid": "api.pyramid",
    "read": "formats.recognise",
    "rouge": "api.rouge",
    "stats": "api.stats",
    "write": "formats.recognise",
}

if not TYPE_CHECKING:
    __all__ = ["InputError", "InputWarning", *_HOMES]

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'gistmark' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"gistmark.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
