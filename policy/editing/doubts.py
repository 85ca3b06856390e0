"""What is valid in a rule, and yet probably not what its writer meant."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from policy import rates
from policy.base.money import Money
from policy.models import Company
from policy.rules.kinds.suppliers import CODED
from policy.rules.rule import Rule, group_key


def doubts(company: Company, rules: Sequence[Rule]) -> dict[str, list[str]]:
    """By each rule's key."""
    pairs = company.employees.order_by().values_list("grade", "department").distinct()
    groups, known = {group_key(name) for pair in pairs for name in pair}, rates.current()
    return {rule.key: list(_about(rule, groups, known)) for rule in rules}


def _about(rule: Rule, groups: set[str], known: rates.Rates) -> Iterator[str]:
    named = (*rule.departments, *rule.grades, *rule.except_grades)
    if unknown := [name for name in named if group_key(name) not in groups]:
        yield _("No employee has this grade or department: %(unknown)s") % {"unknown": ", ".join(unknown)}
    for field, mark in rule.condition.inputs().items():
        value = getattr(rule.condition, field)
        if mark.shape == "airlines" and (unknown := [name for name in value if not CODED.fullmatch(name)]):
            yield _("The desk does not know this airline, so check its spelling: %(unknown)s") % {
                "unknown": ", ".join(unknown)
            }
        # A rule that only informs is never converted.
        if isinstance(value, Money) and value.currency.code not in known and not rule.condition.statement():
            text = _("There is no exchange rate for %(currency)s, so any price in another currency breaks this rule.")
            yield text % {"currency": value.currency.code}
