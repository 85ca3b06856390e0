"""What the admin has added and switched off, kept in each process until a stamp in the shared cache changes."""

import time
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

from django.core.cache import cache
from django.db import DatabaseError, transaction

from agents.tools import registry
from agents.tools.custom import building
from agents.tools.custom.models import CustomTool, SwitchedOff
from agents.tools.registry import Tool

STAMP = "tools:stamp"
# For changes that leave no stamp: made while the cache was down, or straight in the database.
REREAD_SECONDS = 30
RETRY_SECONDS = 2


@dataclass(frozen=True)
class Catalogue:
    added: dict[str, Tool] = field(default_factory=dict)
    tools_off: frozenset[str] = frozenset()
    lines_off: frozenset[str] = frozenset()
    stamp: str | None = None
    good_until: float = 0

    def is_on(self, tool: Tool) -> bool:
        return tool.line == "control" or not (tool.line in self.lines_off or tool.name in self.tools_off)


_current = Catalogue()


def adjusted(in_code: dict[str, Tool]) -> dict[str, Tool]:
    global _current
    catalogue, stamp = _current, cache.get(STAMP)
    if stamp != catalogue.stamp or time.monotonic() > catalogue.good_until:
        try:
            catalogue = replace(_read(), stamp=stamp, good_until=time.monotonic() + REREAD_SECONDS)
        except DatabaseError:
            # The database is away, or has no tables, as under `tripdesk route`.
            catalogue = replace(catalogue, stamp=stamp, good_until=time.monotonic() + RETRY_SECONDS)
        _current = catalogue
    return {name: tool for name, tool in (catalogue.added | in_code).items() if catalogue.is_on(tool)}


def changed(**signal: Any) -> None:
    """Again after the commit, since another process may have read the old rows under the first new stamp."""
    _restamp()
    transaction.on_commit(_restamp)


def _restamp() -> None:
    global _current
    _current = replace(_current, good_until=0)
    cache.set(STAMP, uuid4().hex, None)


def _read() -> Catalogue:
    off = list(SwitchedOff.objects.all())
    catalogue = Catalogue(
        tools_off=frozenset(row.name for row in off if not row.is_line),
        lines_off=frozenset(row.name for row in off if row.is_line),
    )
    rows = list(building.rows().filter(enabled=True))
    remote = {row.name: building.build(row, {}) for row in rows if row.is_remote and row.attested_at}
    usable = {
        n: tool for n, tool in building.usable_in_steps(remote | registry.in_code()).items() if catalogue.is_on(tool)
    }
    composed = {row.name: building.build(row, usable) for row in rows if _can_run(row, usable)}
    return replace(catalogue, added=remote | composed)


def _can_run(row: CustomTool, usable: dict[str, Tool]) -> bool:
    """A procedure is off while any of its steps is."""
    if row.kind == CustomTool.Kind.PROCEDURE:
        return bool(steps := row.steps.all()) and all(step.tool in usable for step in steps)
    return row.kind == CustomTool.Kind.SUBAGENT
