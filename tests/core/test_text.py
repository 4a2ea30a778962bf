import pytest

from puzzlemill.core.text import decode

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
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", TEXTS)
def test_unicode_is_recognised_with_or_without_a_mark(text, encoding):
    assert decode(text.encode(encoding), "file") == text
    assert decode(text.replace("\n", "\r\n").encode(encoding), "file") == text


@pytest.mark.parametrize("text", [text for text in TEXTS if len(text) > 5])
def test_stray_zero_byte_anywhere_does_not_make_a_file_utf_16(text):
    for place in range(len(text) + 1):
        assert decode(f"{text[:place]}\0{text[place:]}".encode(), "file") == text
    assert decode(text.encode().ljust(512, b"\0"), "file") == text
