"""Brings the translation catalogues up to date with the code: `python -m tests.catalogues`.

New messages are added, unused ones are dropped, and the files are compiled.
"""

from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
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


def read(language):
    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file)


def update(language):
    """Returns the messages that still need a translation."""
    path, missing = LOCALES / f"{language}.po", dict(in_the_source())
    new = Catalog(language, header_comment="", project="tressette-tui", fuzzy=False)
    catalogue = read(language) if path.exists() else new
    for message in [message for message in catalogue if message.id]:
        if missing.pop((message.context, message.id), None) is None:
            catalogue.delete(message.id, message.context)
    for (context, text), notes in missing.items():
        catalogue.add(text, context=context, auto_comments=notes)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0)
    return [m for m in read(language) if not (all(m.string) if m.pluralizable else m.string)]


if __name__ == "__main__":
    from tressette_tui.text.locales.build_hook import compile_catalogues

    for code in TRANSLATED:
        for message in update(code):
            print(f"{code}: untranslated: {message.id!r}")
    compile_catalogues()
