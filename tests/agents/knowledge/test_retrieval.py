from collections import Counter
from pathlib import Path

import pytest
import yaml

from agents.knowledge.search import search
from tripdesk.demo.samples import articles

QUESTIONS = yaml.safe_load(Path(__file__).with_name("questions.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("half", QUESTIONS)
def test_retrieval_does_no_worse_than_the_manual_says(db, half):
    articles.load()
    counts = Counter()
    for text, title in QUESTIONS[half].items():
        found = next((match.article.title for match in search(text)), None)
        outcome = "none" if found is None else "right" if found == title else "wrong"
        counts["covered" if title else "uncovered", outcome] += 1
    print(half, dict(counts))

    assert counts["covered", "right"] >= 13
    assert counts["covered", "wrong"] + counts["uncovered", "wrong"] <= 1
