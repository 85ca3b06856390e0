import re
from pathlib import Path

TEMPLATES = Path(__file__).parent.parent / "templates"
SCROLLS_SIDEWAYS = re.compile(r'<div class="(?:[^"]* )?(?:scroll|results)(?: [^"]*)?"[^>]*>')


def test_a_table_that_may_scroll_can_be_reached_by_keyboard():
    boxes = [(page, tag) for page in TEMPLATES.rglob("*.html") for tag in SCROLLS_SIDEWAYS.findall(page.read_text())]

    assert boxes
    assert [(page.relative_to(TEMPLATES), tag) for page, tag in boxes if 'tabindex="0"' not in tag] == []
