import pickle

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import (
    Packed,
    as_flag,
    as_json_key,
    as_keyword,
    as_query,
    pack,
    spelt,
    unpack,
    with_options,
)
from puzzlemill.core.warnings import collected_warnings, warn

ADVICE = with_options(
    "Raise {min_score}, use {cross_seam} or {sheet}.", cross_seam=False, sheet="A b"
)
SPELLINGS = {
    as_flag: "Raise --min-score, use --no-cross-seam or --sheet 'A b'.",
    as_keyword: "Raise min_score, use cross_seam=False or sheet='A b'.",
    as_query: "Raise min_score, use cross_seam=false or sheet=A%20b.",
    as_json_key: 'Raise min_score, use cross_seam: false or sheet: "A b".',
}


@given(st.text() | st.sampled_from(["--no-cross-seam", "{effort}", '[{"option": "rows"}]']))
def test_options_are_spelt_for_each_front_end_and_the_users_text_never_is(text):
    message = text + ADVICE + text
    stored = msgspec.json.decode(msgspec.json.encode(pack(message)), type=Packed)
    raised = pickle.loads(pickle.dumps(InputError(message)))
    for each in (message, unpack(stored), raised.message):
        for style, spelling in SPELLINGS.items():
            assert spelt(each, style) == text + spelling + text
    assert str(raised) == message == text + SPELLINGS[as_keyword] + text


def test_warnings_that_come_before_an_error_go_with_it(caplog):
    def read_badly():
        with collected_warnings():
            warn("The first line is taken for a title.")
            raise InputError("The list has no words.")

    with pytest.raises(InputError) as raised:
        read_badly()
    assert (raised.value.warnings, caplog.text) == (["The first line is taken for a title."], "")
