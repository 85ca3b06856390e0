"""Waking a recovery when something that it waits for has happened."""

from uuid import UUID

from django.db.models import F, Q
from django.utils import timezone

from booking.disruption import planning, polling  # noqa: F401
from booking.disruption.models import Recovery
from booking.disruption.news import RecoveryDue, RecoveryMoved
from booking.models import Quote, Status
from booking.news import BookingChanged, CommitRefused, Requoted
from booking.servicing.tasks import TaskClosed
from policy.base.outbox import publish, subscribe


@subscribe(RecoveryDue, name="booking.recover", queue="urgent", atomic=False)
def recover(news: RecoveryDue) -> None:
    recovery = planning.advance(news.recovery_id)
    if recovery.told < recovery.revision:
        publish(RecoveryMoved(recovery_id=recovery.pk))


@subscribe(BookingChanged, name="booking.recovery_follows_booking", queue="urgent")
def booking_changed(news: BookingChanged) -> None:
    concerned = Recovery.objects.filter(Q(booking=news.booking_id) | Q(booking__replacements=news.booking_id))
    # A hold that was taken just as its recovery ended must still be let go.
    waiting = concerned.filter(Q(state__in=Recovery.OPEN) | Q(hold__booking__status=Status.HELD))
    for pk in set(waiting.values_list("pk", flat=True)):
        publish(RecoveryDue(recovery_id=pk))


@subscribe(CommitRefused, name="booking.recovery_follows_refusal", queue="urgent")
def commit_refused(news: CommitRefused) -> None:
    _wake(news.quote_id, gone=news.code == "sold_out")


@subscribe(Requoted, name="booking.recovery_follows_requote", queue="urgent")
def requoted(news: Requoted) -> None:
    _wake(news.previous_id, gone=False)


@subscribe(TaskClosed, name="booking.recovery_follows_task")
def task_closed(news: TaskClosed) -> None:
    handled = Recovery.objects.filter(task=news.task_id, state=Recovery.State.WITH_STAFF)
    handled.update(state=Recovery.State.ENDED, revision=F("revision") + 1, updated_at=timezone.now())


def _wake(quote_id: UUID, *, gone: bool) -> None:
    kind, booking_id, replaces_id = Quote.objects.values_list("kind", "booking", "replaces").get(pk=quote_id)
    waiting = Recovery.objects.filter(booking=replaces_id or booking_id, state__in=Recovery.OPEN)
    for pk in list(waiting.values_list("pk", flat=True)):
        if gone and kind != Quote.Kind.HOLD:
            planning.search_again(pk)
        publish(RecoveryDue(recovery_id=pk))
