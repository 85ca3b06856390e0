"""Plain caps and cabin rules, found without a model. A passage that is not plain gives nothing, and is listed."""

import re
import unicodedata
from typing import Any

from policy.base.languages import HAN
from policy.base.money import Money
from policy.base.tables import Options, cells
from policy.base.tables.numbers import BY_SIGN
from policy.documents.passages import Passage
from policy.editing import fields, lookups
from policy.rules.conditions import all_kinds
from policy.rules.rule import Rule


def words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


CODES = "USD|EUR|GBP|CNY|JPY|CAD|AUD|CHF|HKD|SGD|INR|KRW|NZD|SEK|NOK|DKK|AED|MXN|THB"
SIGN = "|".join([CODES, "¥", *map(re.escape, sorted(BY_SIGN, key=len, reverse=True))])
NUMBER = r"\d+(?:[.,]\d+)*"
MONEY = words(rf"(?<![a-z])({SIGN}) ?({NUMBER})|({NUMBER}) ?({SIGN})(?![a-z])")
IN_TABLE = words(rf"\b({SIGN})\b[^:|]*: ({NUMBER})(?= \||$)")
SPELLED = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
HOURS = words(rf"(\d+(?:\.\d)?|{'|'.join(SPELLED)})(?: \(\d+\))?[ -]?(?:hours?|hrs?\b|h\b|个?小时)")
DAYS = words(r"(\d+)\)? (?:calendar )?days (?:in advance|before|ahead|prior)|提前 ?(\d+) ?[天日]")
CABINS = {
    "economy": words(r"(?<!premium )economy|\bcoach\b|(?<!超级|高端|豪华)经济舱"),
    "premium_economy": words(r"premium economy|(?:超级|高端|豪华)经济舱"),
    "business": words(r"business[ -](?:class|cabin)|business (?:and|or) first|[公商]务舱|商务座"),
    "first": words(r"first[ -](?:class|cabin)|first (?:and|or) business|头等舱|一等座"),
}
APPROVAL = words(r"approv|authori[sz]|sign-?off|审批|批准")
NO_APPROVAL = words(r"(?:not (?:need|require)|needs? no|\bno) (?:\w+ ){0,2}approval|无需(?:审批|批准)")
BARRED = words(
    r"\bnot (?:be )?(?:allow|permit|reimburs|book|use|fly|travel)|prohibit|forbid|never|^no |不得|禁止|严禁|不允许"
)
ALLOWED = words(r"allowed|permitted|\bmay\b|\bcan\b|eligible|可以?(?:乘|选|预订)|允许")
OBLIGED = words(r"\b(?:must|shall|should|only|required|expected|all)\b|一律|应|须")
SHORTER = words(r"under|less than|shorter than|below|up to|or less|以内|以下|不足|少于")
LONGER = words(r"\bover\b|more than|longer than|exceed|at least|or more|or longer|以上|超过")
CEILING = words(
    r"\bcap|max|limit|exceed|up to|more than|above|\bover\b|under|allowance|per diem|上限|超过|标准|限额|以内|补[助贴]"
)
NIGHT = words(r"night|每晚|/晚|每间")
HOTEL = words(r"hotel|lodging|accommodation|住宿|酒店")
MEALS = words(r"meal|per diem|餐|伙食")
DAILY = words(r"\bday\b|daily|per diem|每[天日]|/天")
TRAIN = words(r"\btrains?\b|\brail|火车|高铁|动车|等座|商务座")
FLIGHT = words(r"flight|fare|\bair|\bfly|机票|航班")
BUYING = words(r"book|purchas|预订|购买|订票")
LOWEST = words(r"lowest|cheapest|最低")
ELSEWHERE = words(r"elsewhere|\bother\b|其[他它]")
# Words that narrow a rule in a way that these patterns would drop without a trace.
QUALIFIED = words(
    r"executive|director|president|\bvps?\b|c-suite|board member|\bgrade|\bsenior|\bexcept|domestic|international|"
    r"summer|winter|season|\btier|总监|总裁|高管|职级|除|国内|国际|旺季|[一二三]线"
)


def rules_in(passage: Passage) -> list[Rule]:
    text = unicodedata.normalize("NFKC", passage.text)
    if QUALIFIED.search(text) or NO_APPROVAL.search(text):
        return []
    asks = APPROVAL.search(text)
    outcome = "deny" if BARRED.search(text) and not asks else "needs_approval"
    try:
        # A cap that "must not be exceeded" is left as the milder outcome, for the editor to tighten.
        found = [*_cabins(text, outcome), *_caps(text, passage.heading), *_notice(text)]
        return [fields.build(all_kinds()[values["kind"]], values) for values in found]
    except ValueError:
        return []


def _cabins(text: str, outcome: str) -> list[dict[str, Any]]:
    named = [cabin for cabin, pattern in CABINS.items() if pattern.search(text)]
    hours = [float(SPELLED.index(h.lower()) + 1 if h.isalpha() else h) for h in HOURS.findall(text)]
    if not named or len(hours) > 1 or MONEY.search(text) or ("economy" in named and len(named) > 1):
        return []
    restricts = bool(APPROVAL.search(text) or BARRED.search(text))
    if named == ["economy"]:
        named, restricts = ["premium_economy"], bool(OBLIGED.search(text)) and not BARRED.search(text)
    if hours and not SHORTER.search(text):
        # "Allowed on flights over six hours" restricts the shorter ones.
        restricts = bool(LONGER.search(text) and ALLOWED.search(text)) and not restricts
    if not restricts:
        return []
    rule = {"outcome": outcome, "under_hours": hours[0] if hours else None}
    if TRAIN.search(text) and not FLIGHT.search(text):
        return [{**rule, "kind": "train_class", "seat": "business" if named == ["business"] else "first"}]
    return [{**rule, "kind": "cabin", "cabin": named[0]}]


def _caps(text: str, heading: str) -> list[dict[str, Any]]:
    whole = f"{heading} {text}"
    if not (MONEY.search(text) or IN_TABLE.search(text)):
        return []
    if not (CEILING.search(whole) or NIGHT.search(whole)):
        return []
    if MEALS.search(text) or (MEALS.search(heading) and not NIGHT.search(text)):
        return _by_place(text, {"kind": "daily_allowance", "expense": "meals"}) if DAILY.search(whole) else []
    if NIGHT.search(text) or (HOTEL.search(whole) and (DAILY.search(text) or lookups.gazetteer().areas_in(text))):
        return _by_place(text, {"kind": "nightly_cap"})
    if len(amounts := _amounts(text)) != 1 or HOTEL.search(whole):
        return []
    if FLIGHT.search(text):
        return [{"kind": "above_lowest" if LOWEST.search(text) else "fare_cap", "amount": amounts[0]}]
    is_total = APPROVAL.search(text) and re.search(r"trip|booking|total|行程|总", text, re.IGNORECASE)
    return [{"kind": "threshold", "amount": amounts[0]}] if is_total else []


def _by_place(text: str, rule: dict[str, Any]) -> list[dict[str, Any]]:
    """One rule for each amount, with the places that stand on its side of the sentence."""
    spans = [found.span() for found in MONEY.finditer(text)]
    if len(spans) < 2:
        clauses = [text]
    elif lookups.gazetteer().areas_in(text[: spans[0][0]]):
        clauses = [text[start:end] for start, (_, end) in zip([0, *(end for _, end in spans)], spans, strict=False)]
    else:
        starts = [start for start, _ in spans]
        clauses = [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
    found = [(lookups.gazetteer().areas_in(MONEY.sub(" ", clause)), _amounts(clause)[0]) for clause in clauses]
    unplaced = sum(not areas for areas, _ in found)
    unknown_row = "|" in text and unplaced and not ELSEWHERE.search(text)
    if unplaced > 1 or unknown_row or any(None in areas for areas, _ in found):
        return []
    return [{**rule, "amount": amount, "places": _innermost(areas)} for areas, amount in found]


def _innermost(areas: list[Any]) -> list[Any]:
    """In "Paris, France" the country only says which Paris."""
    with_cities = {area.country for area in areas if area.city}
    return list(dict.fromkeys(area for area in areas if area.city or area.country not in with_cities))


def _amounts(text: str) -> list[Money]:
    pairs = [(a or d, b or c) for a, b, c, d in MONEY.findall(text)] or IN_TABLE.findall(text)
    default = "CNY" if HAN.search(text) else None
    # In prose, three digits after a mark are thousands, whichever mark it is.
    plain = [re.sub(r"[.,](?=\d{3}(?!\d))", "", number) + sign for sign, number in pairs]
    return [cells.price(amount, Options()).money(default=default) for amount in plain]


def _notice(text: str) -> list[dict[str, Any]]:
    days = DAYS.search(text)
    if not days or not BUYING.search(text) or "cancel" in text.lower():
        return []
    product = "flight" if FLIGHT.search(text) and not HOTEL.search(text) else "any"
    return [{"kind": "advance_purchase", "days": int(days[1] or days[2]), "product": product}]
