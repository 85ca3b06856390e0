"""Cards and messages as HTML. The widget and the console show the same markup."""

import logging
import re
from functools import cache
from typing import Any

from django.template.loader import render_to_string, select_template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from agents.cases.models import Author, Event

log = logging.getLogger(__name__)

TAGS = {"p", "br", "strong", "em", "s", "code", "pre", "blockquote", "ul", "ol", "li", "a", "hr"}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6"}
PRIMARY_ACTIONS = ("approve", "submit")
# Chinese puts no space after an address, so its punctuation is what ends one.
ADDRESS_END = re.compile(r"[\s，。、；：！？（）【】《》「」“”]")


def card(snapshot: dict[str, Any], *, as_staff: bool) -> str:
    """A card that cannot be drawn says so, without its buttons, rather than holding up the events after it."""
    context = {"card": snapshot, "data": snapshot.get("data", {}), "as_staff": as_staff}
    try:
        inside = select_template([f"cards/{snapshot['type']}.html", "cards/parts/fallback.html"]).render(context)
        buttons = [
            {**action, "primary": action["name"] in PRIMARY_ACTIONS}
            for action in snapshot["actions"]
            if f'data-action="{escape(action["name"])}"' not in inside
        ]
        html = render_to_string("cards/parts/card.html", {**context, "inside": inside, "buttons": buttons})
    except Exception:
        log.exception("Could not draw the %s card %s", snapshot.get("type"), snapshot.get("id"))
        html = render_to_string("cards/parts/broken.html", context)
    return "\n".join(line for line in map(str.strip, html.split("\n")) if line)


def message(event: Event) -> str:
    """What a customer wrote is shown as they typed it; the desk's words are Markdown."""
    # A file sent without words is stored with its name as the text, and the file's own button shows that.
    if event.text in ("", *(file["name"] for file in event.data.get("attachments") or ())):
        html: str = ""
    elif event.author == Author.CUSTOMER:
        html = _as_typed(event.text)
    else:
        html = _formatted(event)
    if event.data.get("attachments") or event.data.get("how"):
        html += render_to_string("cards/parts/extras.html", event.data).strip()
    return html


def _as_typed(text: str) -> str:
    return "<p>" + escape(text).replace("\n", "<br>") + "</p>"


def _formatted(event: Event) -> str:
    """A message that cannot be formatted is shown as text, rather than holding up the events after it."""
    try:
        return markdown(event.text)
    except Exception:
        log.exception("Could not format the message %s", event.pk)
        return _as_typed(event.text)


def markdown(text: str) -> SafeString:
    """No raw HTML, and no images: an image would send the reader's address to whoever chose its URL."""
    import nh3

    html = nh3.clean(
        _parser().render(text),
        tags=TAGS,
        attributes={"a": {"href"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto", "tel"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
    return mark_safe(html.strip())


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    parser: Any = MarkdownIt("gfm-like", {"html": False, "breaks": True}).disable("image")
    parser.linkify.set({"fuzzy_link": False})
    find = parser.linkify.match_at_start
    parser.linkify.match_at_start = lambda text: find(ADDRESS_END.split(text, maxsplit=1)[0])
    return parser
