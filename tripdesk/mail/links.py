"""The signed link in each email, which opens that one conversation for a while."""

import re
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.cases.models import Case
from policy.base.errors import Forbidden, NotFound
from tripdesk.api import tokens
from tripdesk.mail.models import Thread

LIFETIME = timedelta(days=7)
VISIT = timedelta(hours=2)
LINK = re.compile(r"/conversation/\d+\.\w+\.[\w-]+/?")


def link_to(thread: Thread) -> str:
    return settings.TRIPDESK_URL + reverse("mail-conversation", args=[_signer(thread).sign(str(thread.case_id))])


def thread_behind(signed: str) -> Thread:
    unknown = NotFound(_("This link is not valid. Please use the one in our latest email."))
    number = re.match(r"([0-9]{1,18})\.", signed)
    if not number or not (thread := Thread.objects.filter(case_id=number[1]).select_related("case").first()):
        raise unknown
    try:
        _signer(thread).unsign(signed, max_age=LIFETIME)
    except signing.SignatureExpired:
        raise Forbidden(_("This link has expired. Reply to our email, and the answer will have a new one.")) from None
    except signing.BadSignature:
        raise unknown from None
    return thread


def admit(case: Case) -> str:
    """A token for this one case, for the length of a visit."""
    return tokens.for_chat(case, VISIT)


def without_links(text: str) -> str:
    """A link that comes back in a quotation must not reach the model or a webhook."""
    return LINK.sub("/conversation/…", text)


def _signer(thread: Thread) -> signing.TimestampSigner:
    """A thread that gets a new token loses its old links."""
    return signing.TimestampSigner(salt=f"mail.link:{thread.token}", sep=".")
