import ctypes
import plistlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tressette_tui.text.system_language import system_language

KNOWN = ("en", "it", "ar")


@pytest.fixture
def system(monkeypatch, tmp_path):
    def become(platform, **variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.delenv(name, raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(sys, "platform", platform)
        monkeypatch.setattr(Path, "home", lambda: tmp_path)

    return become


@pytest.fixture
def preferences(tmp_path):
    path = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    return path


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "ar_LY.UTF-8"}, "ar"),
        ({"LANG": "it_IT@euro"}, "it"),
        ({"LANG": "IT-ch"}, "it"),
        ({"LANG": "arn_CL"}, "en"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({"LANG": "it_IT", "LC_MESSAGES": "ar_EG"}, "ar"),
        ({"LC_MESSAGES": "ar_EG", "LC_ALL": "it_IT"}, "it"),
        ({"LANG": "it_IT", "LC_ALL": "C"}, "en"),
        ({"LANG": "it_IT", "LC_ALL": ""}, "it"),
        ({"LANGUAGE": "fr:ar_LY:it", "LC_ALL": "it_IT"}, "ar"),
        ({"LANGUAGE": "en_GB:ar"}, "en"),
        ({"LANGUAGE": "fr::de", "LANG": "it_IT"}, "it"),
    ],
)
def test_the_variables_are_read_in_order(system, variables, language):
    system("linux", **variables)
    assert system_language(KNOWN) == language


@pytest.mark.parametrize(("code", "language"), [(0x1001, "ar"), (0x410, "it"), (0x40C, "en")])
def test_windows_gives_its_display_language(system, monkeypatch, code, language):
    def name_of(lcid, buffer, size, flags):
        buffer.value = {0x1001: "ar-LY", 0x410: "it-IT", 0x40C: "fr-FR"}[lcid]

    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: code, LCIDToLocaleName=name_of)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    system("win32")
    assert system_language(KNOWN) == language


def test_macos_gives_its_list_unless_a_variable_is_set(system, preferences):
    settings = {"AppleLanguages": ["fr-FR", "ar-LY", "en"]}
    preferences.write_bytes(plistlib.dumps(settings, fmt=plistlib.FMT_BINARY))
    system("darwin")
    assert system_language(KNOWN) == "ar"
    system("darwin", LANG="it_IT.UTF-8")
    assert system_language(KNOWN) == "it"


@pytest.mark.parametrize("name", ["C.UTF-8", "C", "POSIX", "UTF-8"])
def test_a_locale_that_names_no_language_hides_none(system, preferences, name):
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["ar-LY"]}))
    system("darwin", LANG=name)
    assert system_language(KNOWN) == "ar"


@pytest.mark.parametrize("content", [None, b"", b"<?xml <", b"bplist00x", plistlib.dumps([1])])
def test_unreadable_macos_settings_give_english(system, preferences, content):
    if content is not None:
        preferences.write_bytes(content)
    system("darwin")
    assert system_language(KNOWN) == "en"
