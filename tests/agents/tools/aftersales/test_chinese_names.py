import pytest

from agents.cases import cards, timeline
from agents.tools.checkout import quote_cards
from booking.models import Consent
from booking.servicing.documents import contents
from booking.suppliers.offers import Party
from tests.factories.aftersales import approve, flight
from tests.factories.bookings import quote_for
from tests.factories.customers import TravellerFactory


@pytest.fixture(autouse=True)
def zhang_san(customer):
    customer.travellers.update(given_name="三", family_name="张")


def test_cards_and_documents_put_the_family_name_first(chat, customer):
    quote = quote_for(customer, origin=str(chat.case.pk))
    with timeline.locked(chat.case.pk) as case:
        cards.show(case, quote_cards.draft(quote))
    approve(chat)

    assert chat.card("quote").data["travellers"] == chat.card("booking").data["travellers"] == ["张三"]
    assert ("Travellers", "张三") in contents.itinerary(customer.bookings.get()).sections[0].rows
    assert Consent.objects.get().terms["travellers"] == ["三 张"]


def test_a_passport_that_prints_the_name_unspaced_agrees_with_it(customer):
    customer.travellers.update(document_name="张三")
    assert flight(customer).status == "confirmed"


@pytest.mark.parametrize("named", ["张三", "三 张"])
def test_one_of_a_party_is_picked_by_either_form(chat, customer, named):
    TravellerFactory(customer=customer, is_self=False, given_name="四", family_name="李")
    flight(customer, party=Party(adults=2))

    chat.run("add_baggage", traveller=named)

    assert [note for note in chat.card("quote").data["notes"] if "bag" in note] == ["张三: 1 extra checked bag"]


def test_the_name_as_booked_needs_no_correction(chat, booking):
    assert "already says 张三" in chat.run("correct_name", name="张三")
