"""The headings that people give their columns, and what each says about its column."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from puzzlemill.words.spelling import Spelling

Role: TypeAlias = Literal["word", "clue", "score"]
Kind: TypeAlias = Role | Literal["explanation", "language", "example", "other"]
"""What a heading names. The kinds beyond the roles can serve as clues, in this order."""

# Only these can head a list alone. The others, such as "solution", could be its first word.
_WORDS_FOR_WORD = """
    WORD WORDLIST VOCABULARY VOCAB KEYWORD HEADWORD SPELLINGS PALABRA PALAVRA PAROLA PAROLE MOT
    WORT WORTER VOKABEL VOKABELN VOCABULARIO VOCABULAIRE WOORD WOORDEN KELIME СЛОВО СЛОВА
    词语 单词 成语 词汇 生词 詞語 單詞 成語 単語 단어 מילה كلمة शब्द"""
_HEADINGS: dict[Kind, str] = {
    "word": f"{_WORDS_FOR_WORD} ANSWER ENTRY TERM SOLUTION FRONT LOSUNG 词 答案",
    "clue": """CLUE HINT DEFINITION QUESTION MEANING DESCRIPTION TRANSLATION BACK INDICE PISTA
        DICA DEFINICION DEFINIZIONE HINWEIS FRAGE IPUCU ПОДСКАЗКА ヒント רמז הגדרה تلميح تعريف
        संकेत 提示 释义 线索 解释 意思 含义 题目 釋義 線索""",
    "score": "SCORE WEIGHT RATING POINT 分数",
    "explanation": """EXPLANATION GLOSS MEAN DEF DESC TRANS SIGNIFICADO TRADUCCION TRADUCTION
        SIGNIFICATION BEDEUTUNG UBERSETZUNG ERKLARUNG ANLAM ЗНАЧЕНИЕ ПЕРЕВОД 翻译 词义 意味 뜻""",
    "language": """ENGLISH FRENCH SPANISH GERMAN ITALIAN PORTUGUESE DUTCH LATIN GREEK RUSSIAN POLISH
        TURKISH ARABIC HEBREW HINDI CHINESE MANDARIN JAPANESE KOREAN WELSH IRISH SWEDISH ANGLAIS
        FRANCAIS ESPAGNOL ALLEMAND INGLES ESPANOL FRANCES ALEMAN ENGLISCH DEUTSCH FRANZOSISCH
        SPANISCH LATEIN ITALIANO INGLESE PORTUGUES NEDERLANDS ENGELS TURKCE INGILIZCE РУССКИЙ
        АНГЛИЙСКИЙ 英文 中文 英语 汉语 汉字 HANZI 英語 日本語""",
    "example": "SENTENCE EXAMPLE EJEMPLO EXEMPLE BEISPIEL 例句",
    "other": """TOPIC UNIT WEEK LESSON CHAPTER CATEGORY THEME SUBJECT LEVEL GROUP TAG TYPE ID NO
        NUMBER POS PARTOFSPEECH WORDCLASS GENDER PRONUNCIATION PHONETIC IPA PINYIN NOTE COMMENT
        SOURCE PAGE DATE LENGTH IMAGE PICTURE AUDIO URL TEMA 序号 单元 词性 音标 拼音 备注""",
}
_KINDS = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split()}
_LONGEST_HEADING = 4  # In words.
_WORD_OF_HEADING = re.compile(r"[A-Z]?[a-z]+(?![^\W\d_])|[^\W\d_]+?(?=[A-Z][a-z])|[^\W\d_]+")


@lru_cache(maxsize=1024)
def kind_of(heading: str) -> Kind | None:
    """What a heading names, if it is a known one, in any case and singular or plural."""
    plain = _plain(heading)
    return _KINDS.get(plain) or _KINDS.get(plain.removesuffix("S"))


def role_of(heading: str) -> Role | None:
    kind = kind_of(heading)
    return kind if kind in ("word", "clue", "score") else None


@lru_cache(maxsize=1024)
def likely_kind_of(heading: str) -> Kind | None:
    """Like `kind_of`, but also for a phrase round a known heading, such as "Spelling word"."""
    if kind := kind_of(heading):
        return kind
    words = _WORD_OF_HEADING.findall(heading[:100].partition("(")[0])
    if not 0 < len(words) <= _LONGEST_HEADING:
        return None
    # The chief noun comes last, as in "Key term", or before a preposition: "Meaning in French".
    has_preposition = len(words) > 2 and words[1].lower() in ("in", "of", "for", "en", "de", "to")
    return kind_of(words[0] if has_preposition else words[-1])


def heads_a_list_alone(heading: str) -> bool:
    plain = _plain(heading)
    return not {plain, plain.removesuffix("S")}.isdisjoint(_WORDS_FOR_WORD.split())


def _plain(heading: str) -> str:
    return Spelling(fold_accents=True).word(heading[:100].partition("(")[0])
