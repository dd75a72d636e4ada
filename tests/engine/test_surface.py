import ast
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from tressette_tui import engine


def test_the_public_names_are_these():
    assert {name for name in engine.__all__ if hasattr(engine, name)} == {
        *("DECK", "Card", "Suit", "UnknownCard"),
        *("STANDARD", "TRADITIONAL", "Rules"),
        *("Deal", "Declaration", "Fault", "IllegalCard", "Trick", "View"),
        *("Match", "Result"),
        *("Record", "RecordError", "read_records", "write_record"),
    }


def test_the_engine_imports_only_itself_the_standard_library_and_a_text_decoder():
    imported = set()
    for path in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or ""))
    foreign = {name.split(".")[0] for name in imported if not name.startswith(engine.__name__)}
    assert "dataclasses" in foreign
    assert foreign - sys.stdlib_module_names == {"webencodings"}


def test_a_deal_and_a_view_cannot_be_changed():
    deal = engine.Deal.numbered(0)
    for value in (deal, deal.view(0)):
        with pytest.raises(FrozenInstanceError):
            value.plays = ("3c",)
