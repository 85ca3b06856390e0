"""Which server `tripdesk eval --model` would ask, and with which key. No request is made."""

import pytest

from tripdesk.management.commands import eval as command

USUAL, OWN, OTHER = (f"https://{name}.invalid/v1" for name in ("usual", "own", "other"))


@pytest.mark.parametrize(
    ("own_url", "flags", "url", "key"),
    [
        (OWN, [], OWN, "own-key"),
        (OWN, ["--base-url", OWN], OWN, "own-key"),
        (OWN, ["--base-url", OTHER], OTHER, ""),
        (OWN, ["--base-url", USUAL], USUAL, "usual-key"),
        ("", [], USUAL, "own-key"),
        ("", ["--base-url", OTHER], OTHER, "own-key"),
    ],
)
def test_a_key_goes_only_to_the_server_that_it_was_set_for(settings, monkeypatch, own_url, flags, url, key):
    settings.TRIPDESK_MODELS = {}
    monkeypatch.setenv("OPENAI_BASE_URL", USUAL)
    monkeypatch.setenv("OPENAI_API_KEY", "usual-key")
    monkeypatch.setenv("TRIPDESK_MODEL_BASE_URL", own_url)
    monkeypatch.setenv("TRIPDESK_MODEL_API_KEY", "own-key")
    options = command.Command().create_parser("tripdesk", "eval").parse_args(["--model", "new", *flags])

    command._setup(vars(options), "")

    assert settings.TRIPDESK_MODELS["main"] == {"model": "new", "base_url": url, "api_key": key}
