"""Reading WordNet's database files: what a word means, by way of its base form."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from puzzlemill.core.sources import read_file

_S_ENDINGS = {"ies": "y", "ches": "ch", "shes": "sh", "ses": "s", "xes": "x", "zes": "z", "s": ""}
# For each part of speech: an ending, what the base form has in its place, and the form's name.
_INFLECTIONS = {
    "noun": [*((*pair, "plural") for pair in _S_ENDINGS.items()), ("men", "man", "plural")],
    "verb": [
        *((*pair, "-s form") for pair in _S_ENDINGS.items()),
        *(("ed", stem, "past tense") for stem in ("e", "")),
        *(("ing", stem, "-ing form") for stem in ("e", "")),
    ],
    "adj": [
        *(("er", stem, "comparative") for stem in ("e", "")),
        *(("est", stem, "superlative") for stem in ("e", "")),
    ],
    "adv": [],
}
_IRREGULAR_FORMS = {"noun": "plural", "verb": "past form"}
_OFFENSIVE_GLOSS = re.compile(r"(offensive|derogatory|vulgar|obscene) (term|name|word|slang)")


class Meaning(NamedTuple):
    base: str
    form: str
    """Such as "plural", or nothing for the base form itself."""
    definition: str
    synonyms: list[str]
    is_offensive: bool


class _Sense(NamedTuple):
    words: list[str]
    usages: list[str]
    """The offsets of the nouns that label this sense's usage."""
    definition: str


class _PartOfSpeech:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self.senses = dict(_senses(folder / f"data.{name}"))
        self.offsets: dict[str, list[str]] = {}
        """For each base form, its senses, the commonest first."""
        self.tagged_senses: dict[str, int] = {}
        """For each base form, how many of its senses occur in WordNet's tagged texts."""
        for word, _, count, *rest in map(str.split, lines_of(folder / f"index.{name}")):
            self.offsets[word], self.tagged_senses[word] = (
                rest[-int(count) :],
                int(rest[-int(count) - 1]),
            )
        exceptions = map(str.split, lines_of(folder / f"{name}.exc"))
        self._irregular = {word: bases for word, *bases in exceptions}

    def bases(self, word: str) -> Iterator[tuple[str, str]]:
        """Each base form that a word could be an inflection of, with that inflection's name."""
        rules = [rule for rule in _INFLECTIONS[self.name] if word.endswith(rule[0])]
        irregular = rules[0][2] if rules else _IRREGULAR_FORMS.get(self.name, "comparative")
        guesses = [(word, ""), *((base, irregular) for base in self._irregular.get(word, ()))]
        if word not in self._irregular and not word.endswith("ss"):
            guesses += [(word.removesuffix(ending) + stem, form) for ending, stem, form in rules]
        return (guess for guess in guesses if guess[0] in self.offsets and len(guess[0]) > 1)


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._parts = [_PartOfSpeech(folder, name) for name in _INFLECTIONS]
        nouns = self._parts[0].senses
        self._labels = {offset: sense.words[0] for offset, sense in nouns.items()}

    def meanings(self, word: str) -> list[Meaning]:
        """The commonest sense of each base form and part of speech, the likeliest first."""
        ranked = []
        for part in self._parts:
            for base, form in part.bases(word):
                senses = (part.senses[offset] for offset in part.offsets[base])
                # A sense in which the word has a capital is a proper name, and is left out.
                if own := [sense for sense in senses if base in sense.words]:
                    synonyms = [each.replace("_", " ") for each in own[0].words if each != base]
                    meaning = Meaning(
                        base, form, own[0].definition, synonyms, self._is_offensive(own)
                    )
                    # SEED as a word of its own ranks above SEED as an inflection of SEE.
                    is_doubtful = bool(form) or not part.tagged_senses[base]
                    ranked.append(((is_doubtful, -part.tagged_senses[base], bool(form)), meaning))
        return [meaning for _, meaning in sorted(ranked, key=lambda pair: pair[0])]

    def _is_offensive(self, senses: Sequence[_Sense]) -> bool:
        """Whether a word's commonest sense is offensive, or any of them a slur."""
        usages = [{self._labels[offset] for offset in sense.usages} for sense in senses]
        return (
            any("ethnic_slur" in usage for usage in usages)
            or not usages[0].isdisjoint(("obscenity", "disparagement"))
            or bool(_OFFENSIVE_GLOSS.search(senses[0].definition))
        )


def lines_of(path: Path) -> list[str]:
    """A file's lines, without the indented licence that opens each of WordNet's files."""
    return [line for line in read_file(path).decode("latin-1").splitlines() if line[:1].strip()]


def _senses(path: Path) -> Iterator[tuple[str, _Sense]]:
    for line in lines_of(path):
        head, _, gloss = line.partition(" | ")
        offset, _, _, count, *rest = head.split()
        words = [word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]]
        definition = gloss.partition('"')[0].partition(";")[0].strip(" :,")
        yield offset, _Sense(words, re.findall(r";u (\d+) n", head), definition)
