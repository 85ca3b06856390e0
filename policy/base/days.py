from datetime import date

from django.utils import timezone


def desk_today() -> date:
    """The day by which limits, budgets and expiries run. `localdate` follows the reader's zone in the console."""
    return timezone.localdate(timezone=timezone.get_default_timezone())
