"""Alerts for staff: the console lists them, and raises a desktop notification for each new one."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import QuerySet

from agents.cases.masking import excerpt
from agents.cases.models import Alert, Case


def send(user_ids: Iterable[int | None], case: Case, kind: Alert.Kind, text: str = "") -> None:
    """A newer alert replaces an unseen one of its kind in the same case, except that every mention is kept."""
    if not (recipients := {user_id for user_id in user_ids if user_id}):
        return
    if kind != Alert.Kind.MENTION:
        Alert.objects.filter(case=case, user__in=recipients, kind=kind, seen=False).delete()
    text = excerpt(text or case.subject, 200)
    Alert.objects.bulk_create(Alert(user_id=user_id, case=case, kind=kind, text=text) for user_id in recipients)


def unseen(user: User) -> QuerySet[Alert]:
    return Alert.objects.filter(user=user, seen=False)
