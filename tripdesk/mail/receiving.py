"""What becomes of an email: a message in a case, a bounce, something to ignore, or something held for staff."""

import hashlib
import logging
from datetime import timedelta
from email.utils import parseaddr
from uuid import UUID

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from agents.cases import attachments, masking, messages, timeline
from agents.cases.actors import CUSTOMER, SYSTEM
from agents.cases.models import Case, Event, Visibility
from booking.customers.models import Customer
from policy.base import languages
from policy.base.clock import every
from policy.base.errors import Conflict, Refusal
from policy.base.outbox import News, publish
from tripdesk.mail import letters, links, quoting, replies, sending
from tripdesk.mail.letters import Body, Enclosure, Heading
from tripdesk.mail.models import IncomingMail, Mailbox, Thread

log = logging.getLogger(__name__)
State = IncomingMail.State
Reason = IncomingMail.Reason

MOST_PER_SENDER = {timedelta(hours=1): 20, timedelta(days=1): 60}
MOST_FILES = 10
KEPT_FOR = timedelta(days=30)
HELD_FOR = timedelta(days=180)


class MailFiled(News):
    """An email became event `seq` of a case. `letters.body(mail.raw())` has its whole text and every file."""

    mail_id: UUID
    case_id: int
    seq: int
    is_forward: bool


def receive(mailbox: Mailbox, raw: bytes, *, too_large: bool = False) -> IncomingMail:
    """Store an email, then act on it. It is stored as held, so whatever goes wrong next, staff still have it."""
    digest = hashlib.sha256(raw).hexdigest()
    if earlier := IncomingMail.objects.filter(digest=digest).first():
        return earlier
    mail = IncomingMail(mailbox=mailbox, digest=digest, reason=Reason.UNREADABLE)
    mail.keep(raw)
    mail.save()
    try:
        heading = letters.heading(raw)
        mail.sender, mail.message_id = heading.sender, heading.message_id
        mail.subject = masking.excerpt(heading.subject, 200)
        mail.save()
        if objection := _objection(mail, heading, too_large):
            if heading.is_report and (bounce := letters.bounce(raw)):
                mail.case_id = sending.bounced(bounce)
            mail.state, mail.reason = objection
            mail.save()
        else:
            _file(mail, heading, letters.body(raw))
    except Exception:
        log.exception("The email %s is held for staff", mail.pk)
        mail.refresh_from_db()
    return mail


def release(mail: IncomingMail) -> int:
    """Put a held or ignored email in a case after all, and return the case's id."""
    if not mail.sender:
        raise Refusal(_("This email has no sender's address, so it cannot be answered."))
    raw = mail.raw()
    try:
        body = letters.body(raw)
    except (RecursionError, ValueError, LookupError, AssertionError):
        body = Body(letters.decode(raw[: letters.LONGEST_BODY], ""), ())
    return _file(mail, letters.heading(raw), body)


def _objection(mail: IncomingMail, heading: Heading, too_large: bool) -> tuple[State, Reason] | None:
    ours = Mailbox.objects.filter(address__iexact=mail.sender).exists()
    others = IncomingMail.objects.filter(sender=mail.sender, state=State.FILED)
    if heading.is_report:
        return State.IGNORED, Reason.BOUNCE
    if heading.is_automatic or ours or mail.sender == parseaddr(settings.DEFAULT_FROM_EMAIL)[1].lower():
        return State.IGNORED, Reason.AUTOMATIC
    if not mail.sender:
        return State.HELD, Reason.NO_SENDER
    if mail.message_id and others.filter(message_id=mail.message_id).exists():
        return State.IGNORED, Reason.REPEAT
    if too_large:
        return State.HELD, Reason.TOO_LARGE
    for period, most in MOST_PER_SENDER.items():
        if others.filter(created_at__gt=timezone.now() - period).count() >= most:
            return State.HELD, Reason.TOO_MANY
    return None


@transaction.atomic
def _file(mail: IncomingMail, heading: Heading, body: Body) -> int:
    if not IncomingMail.objects.filter(pk=mail.pk).exclude(state=State.FILED).update(state=State.FILED):
        raise Conflict(_("This email is already in a case."))
    forward = quoting.is_forward(heading.subject)
    text = links.without_links(body.text if forward else quoting.own_words(body.text))
    known = {thread.token: thread for thread in Thread.objects.filter(token__in=heading.tokens)}
    if not (thread := next((known[token] for token in heading.tokens if token in known), None)):
        # People often put half of the request in the subject.
        text = text if heading.subject in text else f"{heading.subject}\n\n{text}".strip()
        thread = _open_thread(mail, heading, text)
    event = _post(thread, mail, text, body.files)
    thread.refer_to(heading.message_id)
    mail.state, mail.reason, mail.case_id = State.FILED, "", thread.case_id
    mail.save()
    publish(MailFiled(mail_id=mail.pk, case_id=thread.case_id, seq=event.seq, is_forward=forward))
    replies.expect(thread.case_id)
    return thread.case_id


def _open_thread(mail: IncomingMail, heading: Heading, text: str) -> Thread:
    """Anyone can write any From address, so the sender is a new guest even if a customer has that address."""
    language = languages.detect(text) or languages.Language.ENGLISH
    guest = Customer.objects.create(name=heading.name, email=mail.sender, language=language)
    case = messages.open_case(guest, channel=Case.Channel.EMAIL, subject=mail.subject)
    return Thread.objects.create(case=case, mailbox=mail.mailbox, address=mail.sender, subject=mail.subject)


def _post(thread: Thread, mail: IncomingMail, text: str, files: tuple[Enclosure, ...]) -> Event:
    with timeline.locked(thread.case_id) as case:
        read_before = case.customer_read_seq
    text = masking.without_cards(text)
    if len(text) > messages.LONGEST_MESSAGE:
        files = (Enclosure("email.txt", text.encode()), *files)
        text = text[: messages.LONGEST_MESSAGE - 1] + "…"
    with translation.override(languages.detect(text) or case.language):
        stored, refused = _store(case.pk, files)
        text = text or ", ".join(str(file["name"]) for file in stored) or _("(An email with no text)")
    event = messages.post(case.pk, CUSTOMER, text, data={"mail": str(mail.pk), "attachments": stored})
    with timeline.locked(case.pk) as case:
        # In a chat, whoever writes has seen what came before. Emails can cross.
        case.customer_read_seq = read_before
        if refused:
            messages.say(case, "\n\n".join(refused), actor=SYSTEM)
        if mail.sender != thread.address.lower():
            warning = _("That email came from %(sender)s. Replies still go only to %(address)s.")
            warning %= {"sender": mail.sender, "address": thread.address}
            timeline.append(case, Event.Kind.NOTICE, SYSTEM, text=warning, visibility=Visibility.STAFF)
    return event


def _store(case_id: int, files: tuple[Enclosure, ...]) -> tuple[list[dict[str, object]], list[str]]:
    stored, refused = [], []
    for file in files[:MOST_FILES]:
        try:
            stored.append(attachments.store(case_id, ContentFile(file.content, file.name)).snapshot())
        except Refusal as refusal:
            name = file.name.replace("`", "'")
            refused.append(_("We could not take `%(name)s`. %(reason)s") % {"name": name, "reason": refusal})
    if len(files) > MOST_FILES:
        refused.append(_("We took only the first %(most)d files of your email.") % {"most": MOST_FILES})
    return stored, refused


@every(timedelta(hours=6), name="mail.forget_originals")
def forget_originals() -> None:
    IncomingMail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).exclude(state=State.HELD).delete()
    IncomingMail.objects.filter(created_at__lt=timezone.now() - HELD_FOR).delete()


@receiver(post_delete, sender=IncomingMail)
def remove_original(instance: IncomingMail, **kwargs: object) -> None:
    storage, name = instance.original.storage, instance.original.name
    transaction.on_commit(lambda: storage.delete(name or ""))
