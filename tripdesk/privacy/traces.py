"""Copies of a customer's data that no relation leads to."""

import json
import re
from collections.abc import Iterable

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from agents.cases.models import Author, Event
from agents.knowledge import gaps
from agents.knowledge.models import UnansweredQuestion
from agents.tools import faq
from booking.customers.models import Customer, Traveller
from booking.models import Booking, Quote
from policy.base.models import Delivery
from policy.models import Approval, Reservation, SpendLimit
from tripdesk.accounts.watching import names_customers
from tripdesk.privacy.holdings import NOBODY, Rows


def remove(customer: Customer, rows: Rows) -> None:
    """Call it while the customer still has their name."""
    _deliveries(customer, rows)
    _admin_history(customer)
    quotes = [*rows.get(Quote, ()), *Quote.objects.filter(travellers__customer=customer).values_list("pk", flat=True)]
    for approval in Approval.objects.filter(reference__in=list(map(str, quotes))):
        Approval.objects.filter(pk=approval.pk).update(summary=approval.summary.rsplit(" (", 1)[0], comment="")
    if customer.external_id:
        Reservation.objects.filter(customer_key=customer.external_id).update(customer_key=str(customer.pk))
        SpendLimit.objects.filter(customer_key=customer.external_id).delete()


def remove_questions(case_ids: Iterable[int]) -> None:
    """Unanswered questions, as the customer typed them and as a planner reworded them."""
    case_ids = list(case_ids)
    said = Event.objects.filter(case__in=case_ids, kind=Event.Kind.MESSAGE, author=Author.CUSTOMER)
    texts = set(map(gaps.as_kept, [*said.values_list("text", flat=True), *faq.questions_in(case_ids)]))
    UnansweredQuestion.objects.filter(text__in=texts).delete()
    dismissed = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(UnansweredQuestion))
    dismissed.filter(object_repr__in=[text[:200] for text in texts]).update(object_repr=NOBODY)


def _names(travellers: Iterable[Traveller]) -> set[str]:
    """As they are compared and as they are shown, which differ in Chinese."""
    return {name for one in travellers for name in (str(one), one.name)}


def _admin_history(customer: Customer) -> None:
    """Their own page's history, and edits elsewhere that name them, such as an arranger's link."""
    names = [customer.name, customer.email, customer.external_id or "", *_names(customer.travellers.all())]
    named = re.compile(_any_of(names), re.I)
    edits = LogEntry.objects.filter(content_type__in=list(filter(names_customers, ContentType.objects.all())))
    found = [
        edit.pk
        for edit in edits.exclude(object_repr=NOBODY).iterator()
        if edit.object_id == str(customer.pk) or named.search(f"{edit.object_repr} {edit.get_change_message()}")
    ]
    LogEntry.objects.filter(pk__in=found).update(object_repr=NOBODY, change_message="")


def _deliveries(customer: Customer, rows: Rows) -> None:
    """Empty what the outbox holds about them. A namesake's waiting mail must still go, so names stop none."""
    travellers = list(customer.travellers.all())
    bookings = Booking.objects.filter(pk__in=rows.get(Booking, ()))
    emails = [customer.email, *(one.email for one in travellers), *bookings.values_list("contact_email", flat=True)]
    cases = "|".join(map(str, customer.cases.values_list("pk", flat=True))) or "(?!)"
    theirs = re.compile(rf'"(?:case_id|origin)\\?": ?"?(?:{cases})\b|{_any_of([str(customer.pk), *emails])}', re.I)
    named = re.compile(_any_of([customer.name, *_names(travellers)]), re.I)
    found = []
    for pk, state, payload in Delivery.objects.exclude(payload={}).values_list("pk", "state", "payload").iterator():
        text = json.dumps(payload, ensure_ascii=False).replace("\\n", " ")
        if theirs.search(text) or (state != Delivery.State.PENDING and named.search(text)):
            found.append(pk)
    Delivery.objects.filter(pk__in=found).update(payload={}, error="", state=Delivery.State.DONE)


def _any_of(words: Iterable[str]) -> str:
    choices = "|".join(re.escape(word) for word in set(words) if word.strip()) or "(?!)"
    return rf"(?<![a-z0-9._+-])(?:{choices})(?![a-z0-9-]|\.[a-z])"
