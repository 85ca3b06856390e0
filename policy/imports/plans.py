"""What an import would do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import transaction

from policy.base.tables import Problem, Table

Export = tuple[list[str], list[list[object]]]


@dataclass
class Plan:
    table: Table
    write: Callable[[User | None], object]
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)

    @property
    def problems(self) -> list[Problem]:
        return sorted(self.table.problems, key=lambda problem: problem.row)

    def apply(self, by: User | None = None) -> None:
        self.table.refuse_problems()
        with transaction.atomic():
            self.write(by)


def complain(table: Table, row: int, column: str, message: object, value: object = "") -> None:
    table.problems.append(Problem(row, str(message), table.matched.get(column, column), str(value or "")[:60]))
