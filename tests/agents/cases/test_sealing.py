import pytest
from django.db import connection

from agents.assistant.models import ShadowChoice, Suggestion
from agents.cases.models import Card
from tests.factories.cases import CaseFactory

pytestmark = pytest.mark.django_db


def stored(model):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {model._meta.db_table}")
        return repr(cursor.fetchall())


@pytest.mark.parametrize("text", ["512345678", "Ada\n512345678", "Ada\t512345678", "Ada\r512345678"])
def test_a_document_number_in_json_is_sealed_whatever_comes_before_it(text):
    Card.objects.create(case=CaseFactory(), data={"values": [text]})
    assert "512345678" not in stored(Card)
    assert Card.objects.get().data == {"values": [text]}


def test_what_the_assistant_keeps_beside_a_case_is_sealed_too():
    case, text = CaseFactory(), "Is passport E12345678 enough?"
    ShadowChoice.objects.create(case=case, seq=1, arguments={"question": text})
    Suggestion.objects.create(case=case, seq=1, text=text)
    assert "E12345678" not in stored(ShadowChoice) + stored(Suggestion)
    assert ShadowChoice.objects.get().arguments["question"] == Suggestion.objects.get().text == text
