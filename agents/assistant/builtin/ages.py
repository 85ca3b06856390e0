"""Children's ages, on which fares depend: asked for beside the options when they had to be guessed."""

import re
from collections import Counter

from agents.assistant.builtin import replies
from agents.assistant.builtin.reading import party
from agents.assistant.builtin.reading.message import read
from agents.assistant.builtin.reading.sheet import Sheet
from agents.assistant.planner import Context, Said
from agents.tools.runs import Call

JOURNEYS = ("search_flights", "search_trains")
# A lone figure is left to pick an option.
ONLY_FIGURES = re.compile(rf"(?!\d\W*$){party.FIGURES}\W*")


def question(context: Context) -> str:
    """Once, after a search for "my son" or "the kids" with no age."""
    memory = context.memory
    if memory.last_tool not in JOURNEYS or not memory.calls.get(memory.last_tool, {}).get("children"):
        return ""
    for entry in reversed([each for each in (*context.earlier, *context.current) if isinstance(each, Said)]):
        if replies.is_in(entry.text, replies.how_old):
            break
        if entry.author == "customer" and (marks := read(entry.text, context.today).all("number", "children")):
            return replies.how_old().text if marks[0].guessed else ""
    return ""


def answer(sheet: Sheet, context: Context) -> Call | None:
    """The last search again, with each child whose age is given counted by that age."""
    tool = context.memory.last_tool
    ages = [mark.value for mark in sheet.all("party", "age")]
    if not ages and ONLY_FIGURES.fullmatch(sheet.lower):
        ages = [int(figure) for figure in re.findall(r"\d+", sheet.lower)]
    if not ages or tool not in JOURNEYS or tool not in context.tools or sheet.all("place"):
        return None
    old = {name: value for name, value in context.memory.calls[tool].items() if name != "shift"}
    counts = Counter(map(party.role_at, ages))
    counts["adults"] += old.get("adults", 1)
    counts["infants"] += old.get("infants", 0)
    counts["children"] += max(old.get("children", 0) - len(ages), 0)
    return Call(tool=tool, arguments=old | counts)
