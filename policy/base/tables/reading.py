"""Find the header, match columns by name, and type every cell."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import IO, Any

from django.utils.translation import gettext as _

from policy.base.errors import Refusal, TooLarge
from policy.base.tables import cells, dates, files, numbers
from policy.base.tables.spelling import Ambiguous, Options

MOST_ROWS = 100_000
LAST_SPREADSHEET_ROW = 1_048_576
HEADER_WITHIN = 30
NOTHING = {"-", "--", "–", "—", "n/a", "#n/a", "null", "none", "nan"}
INVISIBLE = " \t\r\n\xa0\u3000\u200b\u200e\u200f\u202f\u2060"
BRACKETS = re.compile(r"[(\[（]([^)\]）]*)[)\]）]")
KEPT_AS_TEXT = re.compile(r"""'('*[=+\-@].*)|="([^"]*)\"""", re.DOTALL)


@dataclass(frozen=True)
class Column:
    name: str
    cell: cells.Cell = cells.text
    required: bool = False
    aliases: tuple[str, ...] = ()
    longest: int = 500


@dataclass(frozen=True)
class Problem:
    row: int
    message: str
    column: str = ""
    value: str = ""
    option: str = ""  # the field of Options that would settle it

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.column, self.value and f"“{self.value}”") if part)
        parts = {"row": self.row, "where": f", {where}" if where else "", "message": self.message}
        return _("Row %(row)s%(where)s: %(message)s") % parts


@dataclass(frozen=True)
class Row:
    number: int
    values: dict[str, Any]  # by column name; None for an empty cell or an absent column

    def __getitem__(self, name: str) -> Any:
        return self.values[name]


@dataclass
class Table:
    headers: list[str]
    matched: dict[str, str]  # column name to the header that it was read from
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def ignored(self) -> list[str]:
        return [header for header in self.headers if header and header not in self.matched.values()]

    def refuse_problems(self) -> None:
        """Raise a Refusal that lists the first problems, if there are any."""
        if first := sorted(self.problems, key=lambda problem: problem.row)[:10]:
            raise Refusal("\n".join(map(str, first)), code="bad_rows")


class MissingColumns(Refusal):
    """Carries the likeliest header row, so that a person can match the columns by hand."""

    def __init__(self, missing: list[str], table: Table) -> None:
        message = _("The file has no column for: %(missing)s. Its headings are: %(found)s.")
        found = ", ".join(header[:40] for header in table.headers[:20] if header)
        super().__init__(message % {"missing": ", ".join(missing), "found": found}, code="missing_columns")
        self.headers, self.matched = table.headers, table.matched


@dataclass(frozen=True)
class Header:
    separator: str
    names: list[str]
    positions: dict[str, list[int]]
    below: list[tuple[int, list[Any]]]
    rest: files.Sheet


def read(
    source: bytes | IO[bytes],
    columns: Sequence[Column],
    options: Options | None = None,
    *,
    mapping: Mapping[str, str] | None = None,
    most_rows: int = MOST_ROWS,
    progress: Callable[[int, int], object] | None = None,
) -> Table:
    """Read a CSV or XLSX file, whatever its name says it is.

    `mapping` overrides the match of a column name to a header; an empty header leaves the column out. `progress` is
    told the rows done and the rows in all, every thousand rows.
    """
    header = _find_header(files.contents(source), columns, mapping or {})
    table = Table(header.names, {name: header.names[found[0]] for name, found in header.positions.items()})
    if missing := [column.name for column in columns if column.required and column.name not in table.matched]:
        raise MissingColumns(missing, table)
    if not table.matched:
        raise MissingColumns([column.name for column in columns], table)
    for name, found in header.positions.items():
        if len(found) > 1:
            message = _("Two columns could be %(name)s: “%(one)s” and “%(other)s”. Rename or remove one.")
            raise Refusal(message % {"name": name, "one": header.names[found[0]], "other": header.names[found[1]]})
    present = [(column, header.positions[column.name][0]) for column in columns if column.name in table.matched]
    body = _body(header, most_rows)
    options = _settled(options or Options(), body, present, header.separator)
    empty = dict.fromkeys(column.name for column in columns)
    for done, (number, raw) in enumerate(body):
        if progress and done % 1000 == 0:
            progress(done, len(body))
        if header.separator and any(raw[len(header.names) :]):
            message = _("This row has more cells than there are headings. Put quotes around text with a separator.")
            table.problems.append(Problem(number, message))
            continue
        values, before = dict(empty), len(table.problems)
        for column, position in present:
            try:
                values[column.name] = _value(raw[position], column, header.names[position], options)
            except ValueError as error:
                shown = "" if raw[position] is None else str(raw[position])[:60]
                option = error.option if isinstance(error, Ambiguous) else ""
                table.problems.append(Problem(number, str(error), header.names[position], shown, option))
        if len(table.problems) == before:
            table.rows.append(Row(number, values))
    return table


def _value(cell: Any, column: Column, heading: str, options: Options) -> Any:
    if isinstance(cell, str):
        if len(cell) > column.longest:
            raise ValueError(_("This is longer than %(most)s characters.") % {"most": column.longest})
        if re.fullmatch(r"#(REF|VALUE|DIV/0|NUM)!|#NAME\?", cell):
            raise ValueError(_("This cell holds a spreadsheet error."))
        # "None" and "Nan" are also names, so in a column of text only a dash or N/A means nothing.
        if cell.lower() in NOTHING and not (cell.isalpha() and column.cell is cells.text and cell != "NULL"):
            cell = None
    if cell is None:
        if column.required:
            raise ValueError(_("This cell must not be empty."))
        return None
    value = column.cell(cell, options)
    if isinstance(value, cells.Price) and value.sign in ("", *numbers.SHARED) and (unit := BRACKETS.search(heading)):
        named = numbers.currency_code(unit[1])
        if named and (not value.sign or named in numbers.SHARED[value.sign]):
            return cells.Price(value.amount, named)
    return value


def _find_header(data: bytes, columns: Sequence[Column], mapping: Mapping[str, str]) -> Header:
    """The row, in any sheet and by any separator, that names the most columns."""
    wanted = {
        column.name: [cells.key(name) for name in (column.name, *column.aliases)]
        for column in columns
        if column.name not in mapping
    }
    required = {column.name for column in columns if column.required}
    best: tuple[tuple[int, int, int], Header] | None = None
    faults: list[tuple[str, Refusal]] = []
    for separator, sheet in files.readings(data):
        top: list[tuple[int, list[Any]]] = []
        try:
            top.extend(islice((row for row in islice(sheet, 1000) if any(row[1])), HEADER_WITHIN))
        except Refusal as fault:
            faults.append((separator, fault))
        for index, (_number, raw) in enumerate(top):
            names = ["" if cell is None else cells.plain(cell).strip(INVISIBLE) for cell in raw[: files.MOST_COLUMNS]]
            positions = _match(names, wanted, mapping)
            score = (len(required & set(positions)), len(positions), 0 if positions else sum(map(bool, names)))
            if best is None or score > best[0]:
                best = score, Header(separator, names, positions, top[index + 1 :], sheet)
    for separator, refusal in faults:
        if best is None or separator == best[1].separator:
            raise refusal
    if best is None:
        raise Refusal(_("The file is empty."))
    return best[1]


def _match(names: list[str], wanted: Mapping[str, list[str]], mapping: Mapping[str, str]) -> dict[str, list[int]]:
    """A column's own name is preferred to its aliases, and an exact heading to one with a remark in brackets."""
    positions = {name: [names.index(heading)] for name, heading in mapping.items() if heading and heading in names}
    for keys in ([cells.key(n) for n in names], [cells.key(BRACKETS.sub("", n)) for n in names]):
        for rank in range(max(map(len, wanted.values()), default=0)):
            for name, spellings in wanted.items():
                if name not in positions and rank < len(spellings) and spellings[rank] in keys:
                    taken = {found[0] for found in positions.values()}
                    if found := [i for i, key in enumerate(keys) if key == spellings[rank] and i not in taken]:
                        positions[name] = found
    return positions


def _body(header: Header, most_rows: int) -> list[tuple[int, list[Any]]]:
    body: list[tuple[int, list[Any]]] = []
    repeated = [name or None for name in header.names]
    for number, raw in chain(header.below, header.rest):
        row = [_cleaned(cell, bool(header.separator)) if isinstance(cell, str) else cell for cell in raw]
        if any(cell is not None for cell in row) and row != repeated:
            body.append((number, row + [None] * (len(header.names) - len(row))))
        if len(body) > most_rows or number > LAST_SPREADSHEET_ROW:
            message = _("The file has more than %(most)s rows. Split it into smaller files.")
            raise TooLarge(message % {"most": most_rows})
    if not body:
        raise Refusal(_("The file has headings but no rows."))
    return body


def _cleaned(cell: str, from_text: bool) -> str | None:
    cell = cell.strip(INVISIBLE).replace("\xa0", " ").replace("\r\n", "\n")
    if from_text and cell[:1] in ("'", "=") and (kept := KEPT_AS_TEXT.fullmatch(cell)):
        cell = kept[1] or kept[2]
    return cell or None


def _settled(
    options: Options, body: list[tuple[int, list[Any]]], present: list[tuple[Column, int]], separator: str
) -> Options:
    def shown(types: set[cells.Cell], by: Callable[[str], str | None]) -> set[str | None]:
        positions = [position for column, position in present if column.cell in types]
        spellings = {raw[position] for _number, raw in body for position in positions}
        return {by(cells.plain(cell[:60])) for cell in spellings if isinstance(cell, str)} - {None}

    orders, marks = shown(cells.DATES, dates.order_shown), shown(cells.NUMBERS, numbers.mark_shown)
    if not marks and separator == ",":
        marks = {"."}  # where the comma is the decimal mark, spreadsheets separate cells with something else
    return Options(
        options.date_order or (orders.pop() if len(orders) == 1 else None),
        options.decimal_mark or (marks.pop() if len(marks) == 1 else None),
    )
