import ctypes
import sys
from types import SimpleNamespace

import pytest

from gm_screen.text.i18n import system_language


@pytest.fixture(autouse=True)
def _no_variable_names_a_language(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ("LANG=pl_PL.UTF-8", "pl"),
        ("LANG=plt_MG", "en"),
        ("LANG=pl_PL LC_MESSAGES=en_GB", "en"),
        ("LANG=en_US LC_MESSAGES=en_GB LC_ALL=pl_PL@euro", "pl"),
        ("LANG=pl_PL LC_ALL= LANGUAGE=", "pl"),
        ("LANG=en_US LC_CTYPE=pl_PL", "en"),
        ("LANG=en_US LANGUAGE=szl:pl:en", "pl"),
        ("LANG=pl_PL LANGUAGE=de:en_GB:pl", "en"),
        ("LC_ALL=C LANGUAGE=pl", "en"),
    ],
)
def test_the_variables_rank_as_in_gettext_and_above_the_desktop(monkeypatch, settings, code):
    for setting in settings.split():
        monkeypatch.setenv(*setting.split("="))
    assert system_language() == system_language(["pl-PL"]) == system_language(["en-US"]) == code


def test_with_no_variable_the_desktops_first_known_language_is_spoken():
    assert system_language(["de-DE", "pl-Latn-PL", "en"]) == "pl"
    assert system_language(["de-DE"]) == "en"


@pytest.mark.parametrize(("identifier", "code"), [(0x0415, "pl"), (0x0809, "en"), (0x1400, "en")])
def test_windows_is_asked_for_the_language_of_its_menus(monkeypatch, identifier, code):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == code
