import json

import pytest

from policy.base.errors import Refusal
from tripdesk.confirmations import reading

HUMAN = "I want to talk to a person"


def stay(reference, name="Jo Lee"):
    return json.dumps({"@type": "LodgingReservation", "reservationNumber": reference, "underName": name})


@pytest.mark.parametrize(
    "text",
    [
        "<p>Your trip</p><![unknown]>",
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;TZID=America:20270305T044500\nEND:VEVENT\nEND:VCALENDAR",
    ],
    ids=["marked section", "a folder for a zone"],
)
def test_a_damaged_confirmation_is_refused_in_words(text):
    with pytest.raises(Refusal, match="no reservation markup"):
        reading.read(text.encode())


def test_half_of_a_surrogate_pair_does_not_spoil_the_page(console):
    assert "77001" in console.post("/console/imports/read", {"text": stay("77001", "Jo \ud83d")}).text
