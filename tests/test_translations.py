import re

from tests.support import messages

PLACEHOLDER = re.compile(r"%\(\w+\)|\{\w+\}")


def test_every_sentence_has_one_chinese_translation_and_every_translation_a_sentence():
    used, translated = messages.used(), messages.translated()
    assert {key: file.name for key, file in used.items() if key not in translated} == {}
    assert [key for key, texts in translated.items() if key not in used or len(texts) > 1] == []


def test_a_translation_names_no_placeholder_that_its_sentence_lacks():
    wrong = [
        msgid
        for (_context, msgid), texts in messages.translated().items()
        for text in texts
        if set(PLACEHOLDER.findall(text)) - set(PLACEHOLDER.findall(str(msgid)))
    ]
    assert wrong == []
