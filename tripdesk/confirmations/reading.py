"""A supplier's confirmation as drafts for a person to check. Nothing here saves anything."""

import email
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import cast

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel

from agents.assistant import completions
from agents.assistant.prompts import prompt
from agents.cases.models import Author, Case, Event
from booking.imports.drafts import MOST_SEGMENTS, Draft
from policy.base.errors import Refusal, TooLarge
from tripdesk.confirmations import calendars, markup
from tripdesk.mail import letters, links, plain

MOST_BYTES = 2 * 1024 * 1024
MOST_DRAFTS, MOST_MESSAGES = 5, 5
EMAIL = re.compile(rb"(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*){0,200}?(?i:content-type|mime-version):")


class Found(BaseModel):
    bookings: list[Draft]


def read(content: bytes) -> list[Draft]:
    """Text, HTML, JSON-LD, an ICS file or a whole email."""
    if len(content) > MOST_BYTES:
        raise TooLarge(_("A confirmation can be at most 2 MB."))
    return _read(_texts(content) if EMAIL.match(content) else [letters.decode(content, "")])


def read_case(case: Case) -> list[Draft]:
    """What the customer last forwarded or pasted."""
    texts: list[str] = []
    for said in case.events.filter(kind=Event.Kind.MESSAGE, author=Author.CUSTOMER).order_by("-seq")[:MOST_MESSAGES]:
        mail = case.incoming_mail.filter(pk=said.data.get("mail")).first()
        texts += _texts(mail.raw()) if mail else [said.text]
    return _read(texts)


def _texts(raw: bytes) -> list[str]:
    try:
        parts = list(islice(email.message_from_bytes(raw).walk(), letters.MOST_PARTS))
    except RecursionError:
        return []
    return [
        letters.decode(cast(bytes, part.get_payload(decode=True))[:MOST_BYTES], part.get_content_charset() or "")
        for part in parts
        if not part.is_multipart()
        and (part.get_content_maintype() == "text" or (part.get_filename() or "").lower().endswith(".ics"))
    ]


def _read(texts: Sequence[str]) -> list[Draft]:
    found = [one for text in texts for one in markup.drafts(text)]
    found = found or [one for text in texts for one in calendars.drafts(text)]
    words = "\n\n".join(plain.from_html(text) if "</" in text else text for text in texts).strip()
    if not found and words:
        if not completions.available():
            raise Refusal(_("It has no reservation markup or calendar entry, and no model is set up to read its text."))
        instructions = f"{prompt('confirmation')}\n\nToday is {timezone.localdate()}."
        found = completions.ask_json(instructions, links.without_links(words), Found).bookings
    if not found:
        raise Refusal(_("No booking was found in it."))
    drafts = _merged(found)
    if len(drafts) > MOST_DRAFTS or any(len(one.segments) > MOST_SEGMENTS for one in drafts):
        raise TooLarge(_("It holds too many bookings to check at once. Import a spreadsheet instead."))
    return drafts


def _merged(found: Iterable[Draft]) -> list[Draft]:
    by_booking: dict[object, Draft] = {}
    for one in found:
        first = by_booking.setdefault(key := (one.reference, one.kind, one.hotel, one.check_in, one.status), one)
        lists = ("travellers", "tickets", "segments")
        joined = {name: tuple(dict.fromkeys(getattr(first, name) + getattr(one, name))) for name in lists}
        by_booking[key] = first.model_copy(update={**joined, "total": first.total or one.total})
    return list(by_booking.values())
