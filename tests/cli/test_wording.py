from typing import get_args

import pytest

from harmonies_engine import MissingToken
from harmonies_engine.reasons import ReasonCode, TurnReason
from harmonies_service.cli.wording import reason_in_words

GRAYS = (MissingToken("b2", "gray"), MissingToken("b3", "gray"))


def test_every_code_has_a_sentence_of_its_own():
    codes = get_args(ReasonCode)
    assert len({reason_in_words(TurnReason(code)) for code in codes}) == len(codes)


@pytest.mark.parametrize(
    ("reason", "sentence"),
    [
        (TurnReason("scores", points=1), "It is 1 point ahead at once."),
        (
            TurnReason("prepares", "arctic_fox", ("a1",), missing=GRAYS),
            "It leaves the arctic fox short of gray on b2 and gray on b3.",
        ),
        (
            TurnReason("denies", "bat", ("a1",), missing=(), seat=1),
            "It takes the bat, which seat 1 could settle on a1 at once.",
        ),
        (
            TurnReason("denies", "bat", ("a1",), missing=GRAYS, seat=1),
            "It takes the 2 grays that seat 1 needs for the bat on a1.",
        ),
    ],
)
def test_a_reason_reads_as_a_sentence(reason, sentence):
    assert reason_in_words(reason) == sentence
