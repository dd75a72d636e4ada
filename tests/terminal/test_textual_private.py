"""Textual's private names may change in any release, so one module holds all that we use."""

import ast
import importlib
import inspect
import re
from functools import cache
from pathlib import Path

import pytest
import textual

import tressette_tui

PACKAGE = Path(tressette_tui.__file__).parent
ALLOWED = PACKAGE / "terminal/textual_private.py"
PRIVATE = r"_[a-zA-Z]\w*"
PUBLIC_IN_PYTHON = {"_replace", "_asdict", "_fields", "_make", "_exit"}  # named tuples, os._exit


@cache
def names_in(path):
    """The private attributes and methods that a source file mentions."""
    return set(re.findall(rf"(?:\.|def )({PRIVATE})", Path(path).read_text(encoding="utf-8")))


@cache
def all_of_textuals():
    return set().union(*map(names_in, Path(textual.__file__).parent.rglob("*.py")))


@cache
def of_one_class(cls):
    assigned = re.findall(rf"self\.({PRIVATE})", Path(inspect.getfile(cls)).read_text("utf-8"))
    return {name for name in (*vars(cls), *assigned) if re.fullmatch(PRIVATE, name)}


def inherited(cls):
    bases = [base for base in cls.__mro__ if base.__module__.startswith("textual.")]
    return set().union(*map(of_one_class, bases))


def private_uses(source, namespace):
    """Private imports, names shared with a base class of Textual's, and reaches into objects."""
    found, tree = set(), ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            paths = (f"{getattr(node, 'module', '')}.{name.name}" for name in node.names)
            found |= {path for path in paths if re.match(r"\.?textual\b.*\._[a-z]", path)}
        elif isinstance(node, ast.Attribute) and not re.fullmatch(
            "self|cls", ast.unparse(node.value)
        ):
            found |= {node.attr} & all_of_textuals() - PUBLIC_IN_PYTHON
        elif isinstance(node, ast.ClassDef) and node.name in namespace:
            used = set(
                re.findall(rf"(?:\.|def )({PRIVATE})", ast.unparse(node).replace("os._exit", ""))
            )
            found |= used & inherited(namespace[node.name])
    return found


def uses_in_file(path):
    name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    try:
        namespace = vars(importlib.import_module(name))
    except (AssertionError, ImportError):  # for another system, or an extra that is not installed
        namespace = {}
    return private_uses(path.read_text(encoding="utf-8"), namespace)


def test_only_one_module_uses_textuals_private_names():
    files = [*PACKAGE.rglob("*.py")]
    uses = {path: uses_in_file(path) for path in files}
    assert uses.pop(ALLOWED) == {
        "textual._xterm_parser.XTermParser",
        "_begin_update",
        "_capture_stderr",
        "_capture_stdout",
        "_closed",
        "_disable_notifications",
        "_disable_tooltips",
        "_display",
        "_driver",
        "_end_update",
        "_fatal_error",
        "_handle_exception",
    }
    assert {path.name: names for path, names in uses.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("from textual._context import active_app", "textual._context.active_app"),
        ("import textual._time", ".textual._time"),
        ("def close(screen): screen.app._driver.close()", "_driver"),
        ("class Mine(App):\n def stop(self): self._exit = True", "_exit"),
        ("class Mine(App):\n def _display(self): pass", "_display"),
    ],
)
def test_the_search_finds_each_kind_of_use(source, name):
    from textual.app import App

    namespace = {"App": App}
    exec(source, namespace)
    assert private_uses(source, namespace) == {name}
