"""A message being read. Each extractor marks the spans that it understands, and later ones no longer see them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

TAKEN = "\0"
# Word edges that also hold between Latin and Chinese text, where \b does not.
L, R = r"(?<![a-z0-9])", r"(?![a-z0-9])"
DENIED = re.compile(
    rf"(?:{L}(?:not|no|never|instead of|rather than|except|anything but|other than|avoid|hate|dislike|no need for|"
    r"(?:(?:do|can|will|would) not|never)(?: ever| really)? (?:want|need|like|do|make|fly|take|travel|afford|stand)"
    r"(?: to (?:fly|go|leave))?)(?: (?:on|from|to|in|the|a|any|with|for|flying))* ?"
    # 是不是 and 要不要 ask, and 要不 suggests.
    r"|(?:(?<!是)不是|(?<!要)不要|(?<!用)不用|不想要|不需要|(?<!要)不(?:去|坐|想去|想坐|飞|喜欢|考虑)?|别选|除了|讨厌)[从去到坐]?)$"
)
# What the customer has now, when they also name what they want: "swap my window for an aisle".
HELD = re.compile(r"\b(?:my|our|from(?: the| an?)?|booked(?: on)?(?: the| an?)?) $|(?:我的票|订的|原来|现在)是?$")
DROPPED = re.compile(r"\b(?:drop|forget|scrap|skip|cancel)(?: about)?(?: the)? $")
DENIED_AFTER = re.compile(
    r" ?(?:(?:do|does|will) not work|is no good|is out|(?:is|are) too (?:expensive|pricey|dear)|不行|不方便|没空|去不了"
    r"|走不了|的?(?:太贵|就?(?:不要|不用|算了)了?(?=$|[,.;! ])))"
)


@dataclass
class Mark:
    kind: str
    value: Any
    start: int
    end: int
    role: str = ""
    denied: bool = False
    # No word gave the role: a place with no "from", a second day with no "back", a son with no age.
    guessed: bool = False
    # For a bare "Saturday" or "the 25th": the "week" or "month" that was left unsaid.
    unsaid: str = ""

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


@dataclass
class Sheet:
    text: str
    today: date
    currency: str = "USD"
    typed: str = ""
    marks: list[Mark] = field(default_factory=list)

    def __post_init__(self) -> None:
        # Offsets must hold in all three, so a letter whose lower case is longer keeps its first part.
        self.lower = "".join(letter.lower()[0] for letter in self.text)
        self.unread = self.lower

    def followed_by(self, other: "Sheet") -> "Sheet":
        """Two texts that were read apart, as one message."""
        both, shift = Sheet(f"{self.text} {other.text}", self.today, self.currency), len(self.text) + 1
        moved = [replace(m, start=m.start + shift, end=m.end + shift) if m.end else m for m in other.marks]
        both.marks, both.unread = [*self.marks, *moved], f"{self.unread} {other.unread}"
        return both

    def find(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return pattern.finditer(self.unread)

    def mark(self, kind: str, value: Any, span: tuple[int, int], role: str = "") -> Mark:
        start, end = span
        denied = bool(DENIED.search(self.before(start)) or DENIED_AFTER.match(self.lower, end))
        denied |= bool(DROPPED.search(self.before(start)) and "instead" in self.lower[end:])
        mark = Mark(kind, value, start, end, role, denied)
        self.marks.append(mark)
        self.marks.sort(key=lambda each: each.start)
        self.unread = self.unread[:start] + TAKEN * (end - start) + self.unread[end:]
        return mark

    def before(self, position: int) -> str:
        return self.lower[max(0, position - 48) : position]

    def after(self, position: int) -> str:
        return self.lower[position : position + 48]

    def all(self, kind: str, role: str | None = None) -> list[Mark]:
        return [m for m in self.marks if m.kind == kind and not m.denied and role in (None, m.role)]

    def value(self, kind: str, role: str | None = None) -> Any:
        return next((mark.value for mark in self.all(kind, role)), None)
