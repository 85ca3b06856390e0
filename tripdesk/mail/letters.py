"""An email's bytes as a typed value, however carelessly they were labelled."""

import base64
import binascii
import email
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from itertools import islice
from mimetypes import guess_extension

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from policy.base.tables import encodings
from tripdesk.mail import plain

LONGEST_HEADER = 4000
LONGEST_BODY = 500_000
MOST_PARTS = 100
MOST_CONTAINERS = 30
SMALLEST_INLINE_PICTURE = 15_000
# Labels that mail programs give by default, whatever the text is.
DOUBTFUL = {"", "us-ascii", "ascii", "utf-8", "utf8", "iso-8859-1", "latin1", "windows-1252"}
ENCODED_WORD = re.compile(r"=\?([\w-]+)(?:\*[\w-]+)?\?([bq])\?([^?]*)\?=", re.I)
ENCODED_RUN = re.compile(rf"{ENCODED_WORD.pattern}(?:\s*{ENCODED_WORD.pattern})*", re.I)
TOKEN = re.compile(r"(?:<td\.|\+)([0-9a-f]{32})[.@]")
OUR_MESSAGE_ID = re.compile(rb"<td\.([0-9a-f]{32})\.([0-9]{1,18})@")
RETURNED_MESSAGE_ID = re.compile(rb"(?i:message-id):\s*" + OUR_MESSAGE_ID.pattern)
POSTMASTER = re.compile(r"(mailer-daemon|postmaster)@")
ROBOT = re.compile(r"([^@]*[._+-])?(no[._-]?reply|do[._-]?not[._-]?reply|bounces?)([._+-][^@]*)?@")
AUTOMATIC_SUBJECT = re.compile(
    r"\W*(auto(matic)?[ -]?(reply|response)|out of (the )?office( \w+)?|自[动動]([回答][复覆]))\s*[:：\]】]", re.I
)
AUTOMATIC_HEADERS = ("List-Id", "List-Unsubscribe", "X-Autoreply", "X-Autorespond", "X-QQ-AUTO-REPLY")


@dataclass(frozen=True)
class Heading:
    sender: str  # empty when there is no usable address
    name: str
    subject: str
    message_id: str
    tokens: tuple[str, ...]  # the likeliest first
    is_automatic: bool
    is_report: bool


@dataclass(frozen=True)
class Enclosure:
    name: str
    content: bytes


@dataclass(frozen=True)
class Body:
    text: str
    files: tuple[Enclosure, ...]


@dataclass(frozen=True)
class Bounce:
    token: str
    mail_id: int  # of the OutgoingMail that did not arrive
    reason: str


def heading(raw: bytes) -> Heading:
    message = BytesHeaderParser().parsebytes(raw[:LONGEST_BODY])
    name, sender = _sender(_header(message, "From"))
    subject = _words(_header(message, "Subject"))
    message_id = re.search(r"<[!-;=?-~]{1,290}>", _header(message, "Message-ID"))
    tokens = [
        token
        for field in ("To", "Delivered-To", "Cc", "In-Reply-To", "References")
        for token in reversed(TOKEN.findall(_words(_header(message, field), LONGEST_HEADER).lower()))
    ]
    automatic = (
        _header(message, "Auto-Submitted").lower().split(";")[0].strip() not in ("", "no")
        or _header(message, "Precedence").lower() in ("bulk", "list", "junk", "auto_reply")
        or _header(message, "Return-Path") == "<>"
        or any(field in message for field in AUTOMATIC_HEADERS)
        or bool(ROBOT.match(sender) or AUTOMATIC_SUBJECT.match(subject))
    )
    report = message.get_content_type() == "multipart/report" or bool(POSTMASTER.match(sender))
    return Heading(sender, name, subject, message_id[0] if message_id else "", tuple(tokens[:20]), automatic, report)


def body(raw: bytes) -> Body:
    texts, files = [], []
    for part in islice(_parts(_parsed(raw)), MOST_PARTS):
        content, name = _content(part), _file_name(part)
        if _is_text(part) and not name:
            text = decode(content[:LONGEST_BODY], part.get_content_charset() or "")
            texts.append(plain.from_html(text) if part.get_content_subtype() == "html" else text)
        elif content and not _is_decoration(part, content):
            files.append(Enclosure(name or f"file{guess_extension(part.get_content_type()) or ''}", content))
    return Body("\n\n".join(texts).replace("\r\n", "\n").strip()[:LONGEST_BODY], tuple(files))


def bounce(raw: bytes) -> Bounce | None:
    """None for a report of a delay, a delivery or a reading, and for one about mail that is not ours."""
    parts = list(islice(_parsed(raw).walk(), MOST_PARTS))
    actions = {_header(part, "Action").lower() for part in parts} - {""}
    if (actions and "failed" not in actions) or any("Disposition" in part for part in parts):
        return None
    texts = b"\n".join([raw, *map(_content, parts)])
    # A report also repeats its mail's References, which name our earlier mails.
    named = RETURNED_MESSAGE_ID.findall(texts) or OUR_MESSAGE_ID.findall(texts)
    if not named:
        return None
    token, number = max(named, key=lambda found: int(found[1]))
    said = (_header(part, field) for field in ("Diagnostic-Code", "Status") for part in parts)
    return Bounce(token.decode(), int(number), (next(filter(None, said), "") or heading(raw).subject)[:300])


def decode(data: bytes, label: str) -> str:
    """Valid UTF-8 is UTF-8 whatever its label says. After that a specific label is believed, if it fits."""
    label = label.lower()
    if label.startswith(("iso-2022", "utf-16", "utf-7", "hz")):
        guesses = [label]
    else:
        guesses = ["utf-8", *([] if label in DOUBTFUL else ["gb18030" if "gb" in label else label])]
    for guess in guesses:
        with suppress(LookupError, ValueError):
            return _storable(data.decode(guess))
    damaged = data.decode(errors="replace")
    # One broken character does not make a text of many sound ones some other encoding.
    mostly_sound = damaged.count("\ufffd") * 10 < sum(not letter.isascii() for letter in damaged)
    return _storable(damaged if mostly_sound else encodings.decode(data))


def _parsed(raw: bytes) -> Message:
    """The parser compares every line with every boundary that is open, so their number is limited first."""
    if len(re.findall(rb"(?i)content-type:\s*multipart/", raw)) > MOST_CONTAINERS:
        raise ValueError("The email's parts are nested too deeply.")
    return email.message_from_bytes(raw)


def _storable(text: str) -> str:
    return re.sub("[\0\ufeff\ud800-\udfff]", "", text)


def _header(message: Message, name: str) -> str:
    """Unfolded, with any raw eight-bit text read, and its encoded words left as they are."""
    value = next((value for field, value in message.raw_items() if field.lower() == name.lower()), "")
    return " ".join(decode(value[:LONGEST_HEADER].encode(errors="surrogateescape"), "").split())


def _words(value: str, longest: int = 200) -> str:
    """Neighbouring encoded words are joined before they are read, since some programs split a character between two."""

    def read(run: re.Match[str]) -> str:
        try:
            data = b"".join(
                base64.b64decode(text + "==") if kind in "bB" else binascii.a2b_qp(text, header=True)
                for _label, kind, text in ENCODED_WORD.findall(run[0])
            )
        except ValueError:
            return run[0]
        return decode(data, run[1])

    return " ".join(ENCODED_RUN.sub(read, value).split())[:longest]


def _sender(value: str) -> tuple[str, str]:
    # parseaddr gives up on a name with a bare comma or an address in it.
    bracketed = re.fullmatch(r"([^<>]*)<([^<>]+)>", value)
    name, address = (bracketed[1].strip('" '), bracketed[2].strip()) if bracketed else parseaddr(value[:500])
    try:
        validate_email(address)
    except ValidationError:
        address = ""
    return _words(name), address.lower() if len(address) <= 254 else ""


def _parts(part: Message) -> Iterator[Message]:
    """The leaves. Of alternatives, the plain text if it says anything, but the files of all."""
    if not part.is_multipart():
        yield part
        return
    children = [child for child in part.get_payload() if isinstance(child, Message)]
    said = False
    for child in children:
        leaves = list(_parts(child))
        yield from (leaf for leaf in leaves if not (said and _is_text(leaf) and not _file_name(leaf)))
        if part.get_content_subtype() == "alternative":
            said = said or any(_is_text(leaf) and _content(leaf).strip() for leaf in leaves)


def _is_text(part: Message) -> bool:
    """A multipart is a leaf only when its boundary is missing, and then text is the best that can be made of it."""
    return part.get_content_type() in ("text/plain", "text/html") or part.get_content_maintype() == "multipart"


def _is_decoration(part: Message, content: bytes) -> bool:
    logo = "Content-ID" in part and part.get_content_maintype() == "image" and len(content) < SMALLEST_INLINE_PICTURE
    return (logo and part.get_content_disposition() != "attachment") or "signature" in part.get_content_subtype()


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _file_name(part: Message) -> str:
    readable = Message()
    for field in ("Content-Disposition", "Content-Type"):
        readable[field] = _header(part, field)
    return _storable(_words(readable.get_filename() or ""))
