import pytest

from tressette_tui import __version__
from tressette_tui.cli import main
from tressette_tui.cli.arguments import parse as parse_call

COMMANDS = ["open", "replay", "review", "history", "export", "arena", "bot", "serve"]


def parsed(call):
    return vars(parse_call(call.split()))


def printed(capsys, *call):
    with pytest.raises(SystemExit) as leaving:
        main(call)
    assert leaving.value.code == 0
    return capsys.readouterr().out


def test_version_prints_the_version(capsys):
    assert printed(capsys, "--version") == f"tressette {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_listed_and_has_its_own_help(capsys, command):
    assert command in printed(capsys, "--help")
    assert f"tressette {command}" in printed(capsys, command, "--help")


@pytest.mark.parametrize(
    ("call", "values"),
    [
        ("", {"command": None, "opponent": None, "rules": None, "seed": None}),
        ("--seed 999999999999 --seat 1", {"seed": 10**12 - 1, "seat": 1}),
        ("--target 31 --no-declarations", {"target": 31, "declarations": "off"}),
        ("--lang ar open - --names arabic", {"lang": "ar", "file": "-", "names": "arabic"}),
        ("arena master greedy", {"a": "master", "deals": 400, "seed": 0, "rules": None}),
    ],
)
def test_a_call_is_read_as_documented(call, values):
    assert parsed(call).items() >= values.items()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("--colour", "--colour"),
        ("--opp expert", "expert"),
        ("--opponent random", "random"),
        ("--lang fr", "fr"),
        ("--target 20", "--target"),
        ("--seat 2", "--seat"),
        ("--seed -1", "--seed"),
        ("--seed 1000000000000", "from 0 to 999999999999"),
        ("--seed 1e3", "'1e3' is not a number"),
        pytest.param("--seed " + "9" * 5000, "is not a number", id="a seed of 5000 digits"),
        ("dance", "dance"),
        ("--seed 7 open -", "--seed before open"),
        ("--lang it history", "--lang before history"),
        ("replay", "FILE"),
        ("bot", "NAME"),
        ("bot nobody", "nobody"),
        ("serve --port 65536", "from 0 to 65535"),
        ("arena greedy", "B"),
        ("arena greedy nobody", "no bot is called 'nobody'"),
        ("arena exec: greedy", "no command"),
        ("arena greedy greedy --deals 0", "--deals"),
        ("arena greedy greedy --deals 401", "must be even, as each deck is played from both seats"),
        ("--\x1b[2J", "\\x1b[2J"),
    ],
)
def test_a_wrong_call_gets_one_line_that_names_the_cause_and_status_2(capsys, call, cause):
    assert main(call.split()) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith("tressette: ")
    assert cause in err
    assert err[:-1].isprintable()
