"""Work whose every attempt ended with its worker leaves nothing in progress."""

import io

import pytest

from agents.assistant.models import Retraining
from agents.evals.learning import RetrainingDue
from booking.imports import uploads
from policy.base import outbox
from policy.base.models import Delivery

pytestmark = pytest.mark.django_db


def outlive(subscriber):
    delivery = Delivery.objects.get(subscriber=subscriber)
    Delivery.objects.filter(pk=delivery.pk).update(attempts=outbox.SUBSCRIBERS[subscriber].attempts)
    outbox.deliver(delivery.pk)


def test_an_upload_fails_with_a_reason():
    upload = uploads.receive(io.BytesIO(b"Reference,Traveller\n"), name="trips.csv", by=None)

    outlive("imports.work")

    upload.refresh_from_db()
    assert (upload.state, bytes(upload.content)) == ("failed", b"")
    assert "again is safe" in upload.report.refusal


def test_a_retraining_makes_way_for_another():
    outbox.publish(RetrainingDue(retraining_id=Retraining.objects.create(phrases={"faq": ["hm"]}).pk))

    outlive("evals.retrain")

    assert not Retraining.objects.exists()
