"""Brings the translation catalogues up to date with the code: `python -m tests.catalogues AREA`.

New messages go to the area named, unused ones are dropped, and changed files are compiled.
"""

import io
import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import tressette_tui
from tressette_tui.text.catalogue import LANGUAGES, LOCALES

TRANSLATED = [code for code in LANGUAGES if code != "en"]


@cache
def in_the_source():
    """The notes for translators, by each message's context and text."""
    found = extract_from_dir(Path(tressette_tui.__file__).parent, comment_tags=["Translators:"])
    notes = {}
    for _file, _line, message, comments, context in found:
        notes.setdefault((context, message), []).extend(comments)
    return notes


def files(language):
    return sorted(LOCALES.glob(f"{language}/LC_MESSAGES/*.po"))


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue):
    """The source and its compiled form, each only if it has changed."""
    source, compiled = io.BytesIO(), io.BytesIO()
    write_po(source, catalogue, width=0)
    write_mo(compiled, catalogue)
    path.parent.mkdir(parents=True, exist_ok=True)
    for target, data in ((path, source), (path.with_suffix(".mo"), compiled)):
        if not target.exists() or target.read_bytes() != data.getvalue():
            target.write_bytes(data.getvalue())


def update(language, area):
    """Returns the messages that still need a translation."""
    catalogues = {path: read(path) for path in files(language)}
    missing = dict(in_the_source())
    for catalogue in catalogues.values():
        for message in [message for message in catalogue if message.id]:
            if missing.pop((message.context, message.id), None) is None:
                catalogue.delete(message.id, message.context)
    for (context, text), notes in missing.items():
        path = LOCALES / language / "LC_MESSAGES" / f"{area}.po"
        new = Catalog(language, header_comment="", project="tressette", fuzzy=False)
        if catalogues:  # every area has the same plural forms
            new.mime_headers = next(iter(catalogues.values())).mime_headers
        catalogues.setdefault(path, new).add(text, context=context, auto_comments=notes)
    for path, catalogue in catalogues.items():
        write(path, catalogue)
    messages = [message for path in catalogues for message in read(path) if message.id]
    return [m for m in messages if not (all(m.string) if m.pluralizable else m.string)]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for code in TRANSLATED:
        for message in update(code, sys.argv[1]):
            print(f"{code}: untranslated: {message.id!r}")
