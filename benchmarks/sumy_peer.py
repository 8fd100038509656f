"""sumy's summarisers, from text or from sentences, with no need of NLTK's downloads."""

from __future__ import annotations

from importlib import import_module

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.utils import get_stop_words

CLASSES = {
    "Luhn": "luhn.LuhnSummarizer",
    "Edmundson": "edmundson.EdmundsonSummarizer",
    "LexRank": "lex_rank.LexRankSummarizer",
    "TextRank": "text_rank.TextRankSummarizer",
    "LSA": "lsa.LsaSummarizer",
    "SumBasic": "sum_basic.SumBasicSummarizer",
    "KL": "kl.KLSummarizer",
    "Reduction": "reduction.ReductionSummarizer",
}


class Untrained:
    """The NLTK tokenisers that sumy uses, without Punkt's trained model."""

    language = "english"
    _sentences, _words = PunktSentenceTokenizer(), NLTKWordTokenizer()

    def to_sentences(self, paragraph: str) -> list[str]:
        return self._sentences.tokenize(paragraph)

    def to_words(self, sentence: str) -> tuple[str, ...]:
        return tuple(filter(Tokenizer._is_word, self._words.tokenize(sentence)))


def summariser(name: str):
    module, _, kind = CLASSES[name].partition(".")
    made = getattr(import_module(f"sumy.summarizers.{module}"), kind)(Stemmer("english"))
    made.stop_words = get_stop_words("english")
    if name == "Edmundson":
        made.bonus_words = ["significant", "important", "propose", "show", "best", "conclude"]
        made.stigma_words = ["hardly", "impossible", "perhaps", "example"]
        made.null_words = get_stop_words("english")
    return made


def from_text(name: str, text: str, sentences: int) -> list[str]:
    document = PlaintextParser.from_string(text, Untrained()).document
    return list(map(str, summariser(name)(document, sentences)))


def within(name: str, documents: list[list[str]], words: int) -> list[str]:
    """From the best sentence down, each that still fits: the rule that gistmark's methods get."""
    tokenizer = Untrained()
    model = ObjectDocumentModel(
        Paragraph(Sentence(text, tokenizer) for text in own if text.strip()) for own in documents
    )

    def fill(ranked):
        room, chosen = words, []
        for each in ranked:
            if (cost := len(str(each.sentence).split())) <= room:
                room -= cost
                chosen.append(each)
        return chosen

    return list(map(str, summariser(name)(model, fill)))
