"""Every way that Duffel can fail a call, and what the adapter concludes from it."""

import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from booking.suppliers.duffel import client
from booking.suppliers.orders import OrderStatus
from booking.suppliers.protocol import NoClearAnswer, Rejected, SoldOut, SupplierError, Unavailable
from tests.booking.suppliers.conformance.harness import ADA, flight_query
from tests.support.duffel import Duffel
from tests.support.duffel.envelope import ACCEPTED, data, error
from tests.support.standin import HANG_UP, Reply


@pytest.fixture
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr(client, "time", SimpleNamespace(time=time.time, sleep=pauses.append))
    return pauses


def rate_limited(seconds):
    return error(
        429, "rate_limit_exceeded", headers={"ratelimit-reset": formatdate(time.time() + seconds, usegmt=True)}
    )


@pytest.mark.parametrize(
    ("reply", "conclusion"),
    [
        (error(401, "expired_access_token"), Rejected),
        (error(422, "insufficient_balance"), Rejected),
        (error(422, "price_changed"), Rejected),
        (error(429, "rate_limit_exceeded"), Rejected),
        (error(502, "order_not_created"), Rejected),
        (error(503, "service_unavailable"), Rejected),
        (error(422, "offer_no_longer_available"), SoldOut),
        (error(422, "offer_request_already_booked"), SoldOut),
        (ACCEPTED, NoClearAnswer),
        (data({"message": "The booking has been confirmed. It will appear in the system soon."}), NoClearAnswer),
        (data({"id": "ord_1"}, 201), NoClearAnswer),
        (Reply(201, b'{"data": {"id'), NoClearAnswer),
        (Reply(307, headers={"Location": "/air/orders"}), NoClearAnswer),
        (Reply(408, b"<h1>A proxy</h1>"), NoClearAnswer),
        (error(422, "airline_unknown"), NoClearAnswer),
        (error(500, "internal_server_error"), NoClearAnswer),
        (error(502, "airline_internal"), NoClearAnswer),
        (Reply(503, b"<h1>A proxy</h1>"), NoClearAnswer),
        (error(504, "gateway_timeout_error"), NoClearAnswer),
        (HANG_UP, NoClearAnswer),
    ],
)
def test_an_order_is_sent_once_and_its_failure_is_a_no_or_a_doubt(supplier, duffel, reply, conclusion):
    offer = supplier.offer()
    duffel.fail("POST", "/air/orders", reply)

    with pytest.raises(SupplierError) as raised:
        supplier.writer.book(offer, [ADA], key="k")

    assert raised.type is conclusion
    assert len(duffel.calls("POST", "/air/orders")) == 1


def test_a_write_that_times_out_is_a_doubt(supplier, duffel, settings):
    offer = supplier.offer()
    duffel.fail("POST", "/air/orders", HANG_UP, applied=True, stall=30)
    settings.TRIPDESK_DUFFEL_TIMEOUT = 0.1

    with pytest.raises(NoClearAnswer, match="Timeout"):
        supplier.writer.book(offer, [ADA], key="k")


def test_a_write_that_could_not_connect_is_a_clear_no(supplier, settings):
    offer = supplier.offer()
    with Duffel() as stopped:
        settings.TRIPDESK_DUFFEL_URL = stopped.url

    with pytest.raises(Rejected, match="nothing was sent"):
        supplier.writer.book(offer, [ADA], key="k")


@pytest.mark.parametrize("reply", [error(404, "not_found"), error(500, "internal_server_error")])
def test_a_failed_read_after_a_write_is_never_a_no(supplier, duffel, reply):
    quote = supplier.reader.cancellation(supplier.booked())
    duffel.fail("GET", "/air/orders/.*", reply)

    with pytest.raises(NoClearAnswer):
        supplier.writer.cancel(quote, key="k")

    assert supplier.reader.find_adjusted(key="k", adjustment=quote).status == OrderStatus.CANCELLED


@pytest.mark.parametrize(
    ("reply", "conclusion"),
    [
        (data({"id": "pay_1", "status": "pending"}, 201), NoClearAnswer),
        (data({"id": "pay_1", "status": "failed"}, 201), Rejected),
        (error(503, "service_unavailable"), NoClearAnswer),
    ],
)
def test_a_holds_payment_counts_only_once_the_order_shows_it(supplier, duffel, reply, conclusion):
    held = supplier.writer.hold(supplier.offer(), [ADA], key="k")
    duffel.fail("POST", "/air/payments", reply)

    with pytest.raises(conclusion):
        supplier.writer.confirm_hold(held, key="k2")


def test_a_read_waits_until_the_rate_limit_resets(supplier, duffel, pauses):
    duffel.fail("POST", "/air/offer_requests", rate_limited(20))

    assert len(supplier.reader.search(flight_query())) == 3
    assert pauses == [pytest.approx(19, abs=2)]


@pytest.mark.parametrize(
    ("replies", "sent"),
    [
        ([error(503, "service_unavailable")] * 4, 3),
        ([error(429, "rate_limit_exceeded", headers={"ratelimit-reset": "soon"})] * 4, 3),
        ([error(429, "rate_limit_exceeded", headers={"ratelimit-reset": "Fri, 01 Jan 2100 00:00:00 GMT"})], 1),
        ([error(500, "internal_server_error")], 1),
        ([error(401, "expired_access_token")], 1),
        ([Reply(404, b"<h1>A proxy</h1>")], 1),
        ([data({"id": "off_1"})], 1),
    ],
)
def test_a_read_with_no_answer_gives_up_without_calling_the_offer_sold_out(supplier, duffel, pauses, replies, sent):
    offer = supplier.reader.search(flight_query())[0]
    for reply in replies:
        duffel.fail("GET", "/air/offers/.+", reply)

    with pytest.raises(Unavailable):
        supplier.reader.reprice(offer)

    assert len(duffel.calls("GET", "/air/offers/.+")) == sent


def test_without_a_token_nothing_is_sent(supplier, duffel, settings):
    settings.TRIPDESK_DUFFEL_TOKEN = ""

    with pytest.raises(Unavailable, match="TRIPDESK_DUFFEL_TOKEN"):
        supplier.reader.search(flight_query())

    assert not duffel.requests
