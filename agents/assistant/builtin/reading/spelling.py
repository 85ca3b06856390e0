"""Chat spelling made regular: full-width letters, slang, contractions and slips of the finger."""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agents.assistant.builtin.data import FOLDER, load
from agents.tools.registry import EXAMPLES
from booking.places import index, sources
from booking.places.spelling import simplified

SLANG: dict[str, str] = {typed: plain for plain, forms in load("slang").items() for typed in forms.split(", ")}
WORD = re.compile(r"(?<![A-Za-z0-9@.'])[A-Za-z]+(?:'[A-Za-z]+|/(?![A-Za-z]{2})o?)?(?![A-Za-z0-9@])")
TO_AS_A_FIGURE = re.compile(
    r"(?<=[a-z] )2(?= (?:[a-z]{3}(?: |$)(?<!pax )(?<!ppl )|go|fly|talk|speak|cancel|change|book|add|check|get)\b)"
    r"(?! (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|and|for|day|kid|bag|tix|but|not|the|hrs|wks))"
)
# On its own, "n" is a no.
AND_AS_A_LETTER = re.compile(r"(?<=\w )'?n'?(?= (?:my|our|me|the|i|a|\d)\b)", re.IGNORECASE)
HAN_SLANG = re.compile("|".join(sorted((typed for typed in SLANG if not typed.isascii()), key=len, reverse=True)))
# 改个签 is 改签.
SPLIT_VERB = re.compile(r"([改退值升打叫开选订换转出])(?:一?[个下])([签票机舱车座房款])")
MARKS = str.maketrans("’‘“”。、\0", "''\"\".,\x20")


_dictionary = cache(sources.word_counts)


def is_word(word: str) -> bool:
    return word in _dictionary()


@cache
def _desk_words() -> Counter[str]:
    files = [*sorted(EXAMPLES.glob("*.yaml")), FOLDER / "concepts.yaml", FOLDER / "wishes.yaml"]
    return Counter(word for file in files for word in re.findall(r"[a-z]{3,}", file.read_text("utf-8").lower()))


@cache
def _targets() -> list[str]:
    return [word for word, _count in _desk_words().most_common() if len(word) > 3]


def _is_place(word: str) -> bool:
    return any(entry.own for entry in index.named(word))


@lru_cache(maxsize=20_000)
def _repaired(word: str) -> str:
    if not 4 <= len(word) <= 20 or "'" in word or is_word(word) or word in _desk_words() or _is_place(word):
        return word
    near = process.extract(word, _targets(), scorer=OSA.distance, score_cutoff=1 + (len(word) > 6), limit=8)
    fits = [other for other, edits, _rank in near if other[0] == word[0] or (edits == 1 and len(word) > 5)]
    if fits:
        return fits[0]
    halves = ((word[:n], word[n:]) for n in range(2, len(word) - 1))
    return next((f"{a} {b}" for a, b in halves if all(_desk_words()[half] > 5 for half in (a, b))), word)


def plain(text: str) -> str:
    """One line of ordinary-width, simplified characters."""
    text = unicodedata.normalize("NFKC", text).translate(MARKS)
    return simplified(" ".join(re.sub(r"(?<=\w)\s*\n\s*", ". ", text).split()))


def regular(text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        typed, word = match[0], match[0].lower()
        if typed.isupper() and 1 < len(typed) < 7 and not text.isupper() and word not in ("tmrw", "pls", "plz"):
            return typed
        if word in SLANG or _repaired(word) == word:
            return SLANG.get(word, typed)
        earlier, before = ["", "", *re.findall("[a-z]+", text[: match.start()][-24:].lower())][-2:]
        after = [*re.findall("[a-z]+", text[match.end() :][:24].lower()), ""][0]
        in_a_name = any(map(_is_place, (before + word, earlier + before + word, word + after)))
        is_reference = len(word) == 6 and before in ("ref", "reference", "pnr", "code", "booking", "confirmation")
        return typed if is_reference or in_a_name else _repaired(word)

    text = SPLIT_VERB.sub(r"\1\2", HAN_SLANG.sub(lambda match: SLANG[match[0]], text))
    return TO_AS_A_FIGURE.sub("to", WORD.sub(replace, AND_AS_A_LETTER.sub("and", text)))
