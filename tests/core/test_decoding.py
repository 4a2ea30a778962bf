import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core import documents
from puzzlemill.core.decoding import UNICODE, decode
from puzzlemill.core.errors import InputError
from puzzlemill.core.warnings import collected_warnings

TEXTS = [
    "cat",
    "a\n",
    '{"kind": "maze"}\n',
    "#..#\n....\n#..#\n",
    "año,Doce meses\nniño,Un chico\n",
    "кошка\nсобака\n",
    "上海\n上午\n上学\n",
    "שלום\nספר\n",
    "किताब\nपानी\n",
    "·#·\n##·\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", TEXTS)
def test_unicode_is_read_with_any_line_ends_and_no_warning(text, encoding):
    with collected_warnings() as warnings:
        for end in ("\n", "\r\n", "\r"):
            assert decode(text.replace("\n", end).encode(encoding), "file") == text
    assert not warnings


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize("text", [text for text in TEXTS if len(text) > 5])
def test_stray_zero_bytes_are_dropped(text):
    for place in range(len(text) + 1):
        assert decode(f"{text[:place]}\0{text[place:]}".encode(), "file") == text


@pytest.mark.parametrize(
    ("text", "encoding", "title"),
    [
        ('title = "Leçon 3: la forêt en été"\n', "cp1252", "Windows-1252"),
        ('title = "第三课：森林里的动物"\n', "gb18030", "GB18030"),
    ],
)
def test_any_other_encoding_is_named(text, encoding, title):
    with collected_warnings() as warnings:
        assert decode(text.encode(encoding), "file") == text
    assert warnings == [f"file is read as {title}. If letters are wrong, save it as UTF-8."]
    with pytest.raises(InputError, match="file is not UTF-8"):
        decode(text.encode(encoding), "file", UNICODE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("head", range(40, 46))
def test_long_file_is_streamed_wherever_its_head_cuts_a_character(
    tmp_path, monkeypatch, head, encoding
):
    monkeypatch.setattr(documents, "_HEAD_BYTES", head)
    text = '{"word": "一心一意", "clue": "形容专注，没有别的念头"}\n' * 5
    (tmp_path / "file").write_text(text, encoding)
    with documents.open_text(tmp_path / "file") as lines:
        assert "".join(lines) == text
