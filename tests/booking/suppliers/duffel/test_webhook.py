import pytest
from django.test import Client

from booking.suppliers.protocol import DisruptionReported, OrderUpdated
from tests.support.duffel.envelope import error
from tests.support.standin import signature

pytestmark = pytest.mark.django_db

AIRLINE_CHANGE = "order.airline_initiated_change_detected"


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


@pytest.fixture(autouse=True)
def news(monkeypatch):
    """What was published, under its key."""
    news = {}
    monkeypatch.setattr("booking.suppliers.duffel.events.publish", lambda item, key: news.setdefault(key, item))
    return news


@pytest.mark.parametrize(
    ("kind", "subject", "fields"),
    [
        ("order.created", {"id": "ord_1", "offer_id": "off_1"}, {"order_id": "ord_1", "offer_id": "off_1"}),
        ("order.creation_failed", {"offer_id": "off_1"}, {"offer_id": "off_1", "failed": True}),
        ("order_cancellation.confirmed", {"id": "ore_1", "order_id": "ord_1"}, {"order_id": "ord_1"}),
        ("air.payment.succeeded", {"id": "pay_1", "order_id": "ord_1"}, {"order_id": "ord_1"}),
        ("stays.booking.created", {"id": "bok_1"}, {"order_id": "bok_1"}),
    ],
)
def test_an_event_names_what_to_read_again_once(duffel, client, news, kind, subject, fields):
    for _ in range(2):
        assert duffel.notify(client, kind, subject, event_id="wev_1").status_code == 200

    assert list(news.values()) == [OrderUpdated(supplier="duffel", **fields)]


def test_a_ping_is_answered_and_is_no_news(duffel, client, news):
    assert (duffel.notify(client, "ping.triggered", {}).status_code, news) == (200, {})


def test_an_airlines_change_is_read_from_duffel_and_reported_once(supplier, duffel, client, news):
    order = supplier.booked()
    change = duffel.disrupt(order.id)
    duffel.fail("GET", "/air/airline_initiated_changes", error(500, "internal_server_error"))

    answers = [
        duffel.notify(client, AIRLINE_CHANGE, subject).status_code for subject in (change, change, {"id": order.id})
    ]

    assert answers == [503, 200, 200]
    [notice] = [item.notice for item in news.values() if isinstance(item, DisruptionReported)]
    assert (notice.id, notice.order_id, notice.kind) == (change["id"], order.id, "cancelled")


EVENT = b'{"id": "wev_1", "type": "order.created"}'


def post(client, body, header):
    return client.post(
        "/webhooks/duffel", body, content_type="application/json", headers={"X-Duffel-Signature": header}
    )


@pytest.mark.parametrize("header", ["", "t=1", "t=1,v1=é", signature(EVENT, "another secret", 1)])
def test_a_wrong_signature_is_refused(duffel, client, news, header):
    assert (post(client, EVENT, header).status_code, news) == (403, {})


@pytest.mark.parametrize(("label", "status"), [("v1", 200), ("v2", 200), ("v0", 403)])
def test_a_signature_goes_by_either_of_duffels_labels(duffel, client, label, status):
    duffel.signature_label = label

    assert duffel.notify(client, "ping.triggered", {}).status_code == status
    assert duffel.notify(client, "ping.triggered", {}, secret="another secret").status_code == 403


def test_a_signature_covers_the_body(duffel, client):
    assert post(client, EVENT + b" ", signature(EVENT, duffel.secret)).status_code == 403


def test_with_no_secret_set_nothing_is_accepted(duffel, client, settings):
    settings.TRIPDESK_DUFFEL_WEBHOOK_SECRET = ""

    assert post(client, EVENT, signature(EVENT, "")).status_code == 403


@pytest.mark.parametrize(
    ("body", "status"), [(b"[]", 400), (b"\xff", 400), (b" " * 2**20 + EVENT, 413)], ids=["list", "bytes", "large"]
)
def test_a_signed_body_that_is_no_event_is_refused(duffel, client, body, status):
    assert post(client, body, signature(body, duffel.secret)).status_code == status
