"""Words that are given as JSON, or inline in Python or a batch file, as a table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from puzzlemill.core.errors import InputError
from puzzlemill.core.text import quoted, some_of
from puzzlemill.words.account import Account, excerpt
from puzzlemill.words.header import MAX_COLUMNS
from puzzlemill.words.headings import Role, heads_a_list_alone, likely_kind_of, role_of
from puzzlemill.words.options import ReadingOptions
from puzzlemill.words.table import Line, Table, is_number

_FORMS = "a word, [word, clue], or an object with a word and perhaps a clue and a score"
_DEEPEST = 4


def json_table(value: object, options: ReadingOptions, account: Account) -> Table:
    items = list(_items(value, account))
    arrays = [item for item in items if isinstance(item, list | tuple)]
    is_grid = arrays and len(arrays) == len(items)
    if is_grid and (options.header is not None or _is_free_form(arrays)):
        lines = (Line(number, list(map(_text, array))) for number, array in enumerate(arrays, 1))
        return Table([line for line in lines if line.filled], unit="item")
    # Objects may call one role by several keys, unless the user has chosen among the keys.
    may_merge = not (options.word_column or options.clue_column or options.score_column)
    places: dict[str, int] = {}
    keys_of_roles: dict[Role, str] = {}
    rows = []
    for number, item in enumerate(items, 1):
        fields = _fields(item, number, account.name)
        cells: dict[int, str] = {}
        for key, part in fields.items():
            if may_merge and (role := role_of(key)):
                usual = keys_of_roles.setdefault(role, key)
                key = key if usual in fields else usual
            if len(places) < MAX_COLUMNS or key in places:
                cells.setdefault(places.setdefault(key, len(places)), _text(part))
        rows.append(Line(number, [cells.get(place, "") for place in range(len(places))]))
    if is_grid and list(places) == ["word", "score"] and may_merge:
        return Table(rows, unit="item", headings=[])  # The numbers could be clues.
    return Table(rows, unit="item", headings=list(places))


def _items(value: object, account: Account, depth: int = 0) -> Iterator[object]:
    if isinstance(value, Mapping):
        yield from _items_of_mapping(value, account, depth)
    elif isinstance(value, Sequence | set | frozenset) and not isinstance(value, bytes):
        # A set's order changes from run to run, and would decide which of two spellings is kept.
        yield from value if isinstance(value, Sequence) else sorted(value, key=repr)
    else:
        raise InputError(
            f"{account.name} must be a file, a list's name or hash, or the words themselves."
        )


def _items_of_mapping(
    value: Mapping[object, object], account: Account, depth: int
) -> Iterator[object]:
    """A mapping is a wrapper round the list, or one entry, or it maps each word to its clue."""
    lists = {str(key): part for key, part in value.items() if isinstance(part, list)}
    mappings = [part for part in value.values() if isinstance(part, Mapping)]
    inner = lists if len(lists) == 1 else {k: v for k, v in lists.items() if _is_the_list(k, v)}
    if inner:
        if others := [excerpt(key) for key in lists if key not in inner]:
            account.note("passed over", f"the other arrays ({some_of(others)})")
        for part in inner.values():
            yield from part
    elif len(mappings) == 1 and depth < _DEEPEST and _is_wrapper(value, mappings[0]):
        yield from _items(mappings[0], account, depth + 1)
    elif {"word", "clue"} <= {role_of(str(key)) for key in value} and len(value) <= 3:
        yield value
    else:
        if lists:
            advice = "If the keys are topics, put all the words in one array."
            account.note("words", "the keys, each with its array as the clue", advice)
        for word, rest in value.items():
            if isinstance(rest, Mapping) and is_number(str(word)) and _has_a_word(rest):
                yield rest  # Its key is only its number.
            elif isinstance(rest, Mapping):
                yield {"word": word} | {key: part for key, part in rest.items() if key != "word"}
            else:
                yield word, _text(rest) if isinstance(rest, list) else rest


def _has_a_word(entry: Mapping[object, object]) -> bool:
    return any(role_of(str(key)) == "word" for key in entry)


def _is_the_list(key: str, array: list[object]) -> bool:
    return role_of(key) == "word" or any(isinstance(item, Mapping) for item in array[:1])


def _is_wrapper(outer: Mapping[object, object], inner: Mapping[object, object]) -> bool:
    """As in `{"title": "Pets", "words": {"cat": "It purrs"}}`, but not `{"cat": {"clue": …}}`."""
    key = next(str(key) for key, part in outer.items() if part is inner)
    is_entry = any(role_of(str(each)) in ("clue", "score") for each in inner)
    return not is_entry and (role_of(key) == "word" or len(outer) == 1)


def _is_free_form(arrays: Sequence[Sequence[object]]) -> bool:
    """Whether arrays are a spreadsheet's rows, and not each [word, clue, score]."""
    first = list(map(_text, arrays[0][:MAX_COLUMNS]))
    kinds = set(map(likely_kind_of, first))
    is_headed = any(map(heads_a_list_alone, first)) or all(cell[:1].isupper() for cell in first)
    has_header = is_headed and None not in kinds and len(kinds) > 1
    return has_header or any(
        len(array) > 3 or any(isinstance(c, str) and c and not is_number(c) for c in array[2:])
        for array in arrays
    )


def _fields(item: object, number: int, name: str) -> Mapping[str, object]:
    if isinstance(item, str):
        return {"word": item}
    if isinstance(item, Mapping) and item:
        return {str(key): part for key, part in item.items()}
    if isinstance(item, list | tuple) and 0 < len(item) <= 3 and isinstance(item[0], str):
        is_scored = len(item) == 2 and isinstance(item[1], int | float)
        return dict(zip(("word", "score") if is_scored else get_args(Role), item, strict=False))
    raise InputError(f"{name} item {number} is {quoted(item)}, not {_FORMS}.")


def _text(value: object, depth: int = 0) -> str:
    """A value as a cell. The texts in an array or object, such as senses, are joined."""
    if isinstance(value, Mapping | list | tuple):
        parts = value.values() if isinstance(value, Mapping) else value
        texts = (_text(part, depth + 1) for part in parts) if depth < _DEEPEST else ["…"]
        return "; ".join(filter(None, texts))
    return "" if value is None else str(value)
