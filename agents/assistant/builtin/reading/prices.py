"""Sums of money, as a ceiling or as a price to stay near: under $400, 1.2k euros, 500 元左右, 预算两千."""

import re

from agents.assistant.builtin.reading.numerals import AMOUNT, amount
from agents.assistant.builtin.reading.sheet import L, Sheet
from policy.base.languages import HAN
from policy.base.money import Money, to_json

CURRENCIES = {
    "HKD": r"hk\$|hkd|港币|港元",
    "CAD": r"ca?\$|cad|canadian dollars?|加元",
    "AUD": r"au?\$|aud|australian dollars?|澳元",
    "SGD": r"s\$|sgd|新币",
    "NZD": r"nz\$|nzd|new zealand dollars?|纽币|新西兰元",
    "TWD": r"nt\$|twd|新?台币",
    "BRL": r"r\$|brl|reais",
    "USD": r"us\$|\$|usd|(?:us )?dollars?|bucks?|美元|美金|刀",
    "EUR": r"€|euros?|eur|欧元?",
    "GBP": r"£|gbp|pounds?|quid|英镑",
    "JPY": r"jpy|yen|日元|円",
    "INR": r"₹|inr|rupees?",
    "KRW": r"₩|krw|korean won|韩元|韩币",
    "THB": r"฿|thb|baht|泰铢",
    "MYR": r"myr|ringgit|马币|林吉特",
    "MXN": r"mxn|mexican pesos?",
    "CHF": r"chf|swiss francs?|瑞士法郎",
    "AED": r"aed|迪拉姆",
    **{code: code.lower() for code in ("SEK", "NOK", "DKK", "ZAR")},
    "CNY": r"¥|cny|rmb|yuan|人民币|块钱|块|元",
}
UNIT = "|".join(CURRENCIES.values())
# Names that count only after a figure, with the currencies that each may mean.
NAMES = {
    r"philippine pesos?|php|菲律宾比索": ("PHP",),
    r"colombian pesos?": ("COP",),
    r"argentin\w+ pesos?": ("ARS",),
    r"chilean pesos?": ("CLP",),
    r"墨西哥比索": ("MXN",),
    r"pesos?|比索": ("MXN", "PHP", "COP", "ARS", "CLP"),
    r"(?:swedish )?kron(?:a|or)|瑞典克朗": ("SEK",),
    r"norwegian kroner?|挪威克朗": ("NOK",),
    r"danish kroner?|丹麦克朗": ("DKK",),
    r"kroner?|crowns|kr|克朗": ("NOK", "DKK", "SEK", "CZK"),
    r"dinars?|第纳尔": ("KWD", "JOD", "BHD", "RSD", "TND"),
    r"riyals?|里亚尔": ("SAR", "QAR"),
    r"dirhams?": ("AED", "MAD"),
    r"francs?|法郎": ("CHF",),
    r"(?:turkish )?liras?|里拉": ("TRY",),
    r"ro?ubles?|卢布": ("RUB",),
    r"dong|vnd|越南盾": ("VND",),
    r"rupiah|idr|印尼盾": ("IDR",),
    r"zlotys?|pln": ("PLN",),
    r"shekels?": ("ILS",),
    r"rand|兰特": ("ZAR",),
    r"won": ("KRW",),
    r"卢比": ("INR",),
    # The rest of the codes that can answer "which currency?".
    **{
        code.lower(): (code,)
        for code in ["COP", "ARS", "CLP", "CZK", "KWD", "JOD", "BHD", "RSD", "TND", "SAR", "QAR", "MAD"]
    },
}
MOST = (
    r"under|below|less than|(?:no|not|nothing) (?:more than|over|above)|at most|up to|max(?:imum)?|within|cheaper than"
    r"|budget|limit|cap|ceiling|spend|afford|exceed|<=?|不超过|不要超过|别超过|不能超过|不高于|低于|少于|最多"
    r"|不到|预算|控制在|上限"
)
ABOUT = r"around|about|roughly|approx\w*|near|~|大概|大约|约|差不多"
SUM = re.compile(
    rf"(?:(?:(?<![a-z])(?P<low_sign>{UNIT}) ?)?(?P<low>{AMOUNT}) ?(?:-|~|to|and|到|至) ?(?=\W?\d\d|.[百千万]))?"
    rf"(?:(?<![a-z])(?P<sign>{UNIT}) ?)?(?<![a-z])(?P<amount>{AMOUNT})多?(?: ?(?P<unit>{UNIT}|{'|'.join(NAMES)}))?"
    r"(?![a-z\d])"
)
LINKS = rf"is|of|to|at|price|more than|would be|will be|only|just|for (?:this|the) trip|maybe|like|{ABOUT}"
CEILING = re.compile(
    rf"{L}(?:{MOST})(?: (?:{LINKS}))*[是在为有只就:]* ?(?:{ABOUT})? ?$"
    rf"|{L}(?:not|never|without)(?: [a-z]+){{0,5}} (?:more than|over|above|past|higher than|beyond) $"
    rf"|[不别][^\W\d]{{0,3}}(?:超过?|高于)$"
)
CEILING_AFTER = re.compile(
    r" ?(?:or (?:less|under|below|cheaper|lower)|max|tops|budget|limit|at (?:the )?most|to (?:spend|work with)"
    r"|is (?:my|our|the) (?:budget|limit|max)|is all (?:i|we)|以内|以下|之内|内|封顶|的?预算)"
)
NEAR = re.compile(rf"{L}(?:{ABOUT}) ?$")
NEAR_AFTER = re.compile(r" ?(?:or so|-?ish|左右|上下|一晚|每晚|a night|per night)")
FLOOR = re.compile(r"(?:over|above|more than|at least|超过|高于|至少) ?$")
NOT_MONEY = re.compile(
    r" ?(?:kg|kilo|lb|min|hour|hr|km|mile|meter|metre|people|day|%|公斤|分钟|小时|公里|米|天|人|岁|年)"
)


def read(sheet: Sheet) -> None:
    for match in sheet.find(SUM):
        before, after = sheet.before(match.start()), sheet.after(match.end())
        value, unit = amount(match["amount"]), match["sign"] or match["unit"] or match["low_sign"]
        ceiling = CEILING.search(before) or CEILING_AFTER.match(after)
        near = NEAR.search(before) or NEAR_AFTER.match(after)
        if not unit and (value < 30 or not (ceiling or near) or NOT_MONEY.match(after)):
            continue
        if match[0] == "一块" or (unit and unit.startswith("pound") and re.search("bag|lugg|weigh|suitc", sheet.lower)):
            continue
        ranged = match["low"] and amount(match["low"]) >= 10
        if (
            (ceiling and not NEAR_AFTER.match(after, endpos=3))
            or ranged
            or (ceiling and after.startswith(("一", "每")))
        ):
            role = "most"
        else:
            role = "about" if near else "" if FLOOR.search(before) or after.startswith("以上") else "plain"
        start = match.start() if ranged else match.start("sign" if match["sign"] else "amount")
        currency = _currency(unit, sheet)
        # "Pesos" is kept as typed, so that the customer is asked about it.
        money = to_json(Money(value, currency)) if currency else {"amount": str(value), "currency": unit}
        sheet.mark("money", money, (start, match.end()), role).denied = False


def _currency(unit: str | None, sheet: Sheet) -> str | None:
    if not unit:
        return "CNY" if HAN.search(sheet.text) else sheet.currency
    if unit in ("$", "dollar", "dollars", "bucks") and sheet.currency in ("CAD", "AUD", "SGD", "HKD", "NZD"):
        return sheet.currency
    if codes := next((codes for words, codes in NAMES.items() if re.fullmatch(words, unit)), None):
        return sheet.currency if sheet.currency in codes else codes[0] if len(codes) == 1 else None
    return next(code for code, words in CURRENCIES.items() if re.fullmatch(words, unit))
