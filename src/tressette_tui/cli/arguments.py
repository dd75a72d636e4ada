"""The command line."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn

from tressette_tui import __version__
from tressette_tui.ai import LEVELS, OPPONENTS, YARDSTICKS, check_name
from tressette_tui.cli.common import UsageError
from tressette_tui.engine.deal import DEAL_NUMBERS
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import DECLARING, RULE_SETS
from tressette_tui.text.catalogue import LANGUAGES
from tressette_tui.text.names import NAMINGS

BOTS = ", ".join((*LEVELS, *YARDSTICKS, "sparring:N"))
_FILE_HELP = "a file of records, or - for standard input"
_DISPLAY = {
    "--names": (NAMINGS, "the names on the cards"),
    "--lang": (tuple(LANGUAGES), "the language (default: the system's)"),
    "--bidi": (("auto", "visual", "fenced", "words", "off"), "how Arabic is sent to the terminal"),
    "--cards": (("auto", "pictures", "blocks"), "how the cards are drawn (default: auto)"),
    "--speed": (("slow", "normal", "fast", "instant"), "the length of the pauses"),
    "--opponent": (OPPONENTS, "who to play (default: heuristic)"),
}
_BUT_OPPONENT = tuple(flag for flag in _DISPLAY if flag != "--opponent")
# The commands that show a screen, and the flags that each takes before or after its name.
_ON_SCREEN = {
    "open": tuple(_DISPLAY),
    "practice": _BUT_OPPONENT,
    "daily": _BUT_OPPONENT,
    "host": _BUT_OPPONENT,
    "join": _BUT_OPPONENT,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if text.isdecimal() and len(text) < 20 and low <= int(text) <= high:
            return int(text)
        raise argparse.ArgumentTypeError(f"{text!r:.40} is not a number from {low} to {high}")

    return convert


def _bot(name: str) -> str:
    try:
        check_name(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{error}: choose {BOTS}") from None
    return name


def _name(text: str) -> str:
    from tressette_tui.game.friends.invitations import checked_name
    from tressette_tui.wire.friends import Refused

    try:
        return checked_name(text)
    except Refused as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def _ip_address(text: str) -> str:
    from ipaddress import ip_address

    try:
        return str(ip_address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r:.40} is not an IP address") from None


def _topic(name: str) -> str:
    from tressette_tui.learning.topics import TOPICS, topic_named

    if not topic_named(name):
        raise argparse.ArgumentTypeError(f"{name!r:.40} is none of {', '.join(TOPICS)}")
    return name


def _add_display(parser: argparse.ArgumentParser, flags: Iterable[str], default: object) -> None:
    for flag in flags:
        choices, text = _DISPLAY[flag]
        parser.add_argument(flag, choices=choices, default=default, help=text)


def _add_rules(parser: argparse.ArgumentParser, match: bool = True) -> None:
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("--rules", choices=RULE_SETS, help="the rule set (default: standard)")
    if match:
        add("--target", type=int, choices=TARGETS, help="points to win a traditional match")
    either("--declarations", choices=DECLARING, help="in the dealt cards, drawn ones too, or none")
    off = "the same as --declarations off"
    either("--no-declarations", action="store_const", const="off", dest="declarations", help=off)
    add("--calling-out", action="store_true", help="the player on lead may claim the match")


def _add_play(parser: argparse.ArgumentParser) -> None:
    _add_display(parser, _DISPLAY, default=None)
    _add_rules(parser)
    parser.add_argument(
        "--seed", type=_whole(0, DEAL_NUMBERS - 1), metavar="N", help="play deal number N"
    )
    parser.add_argument("--seat", type=int, choices=(0, 1), help="your seat: 0 leads first")
    parser.add_argument("--new", action="store_true", help="deal anew instead of resuming")
    parser.add_argument(
        "--plain", action="store_true", help="play in lines of text, as with a screen reader"
    )


def parse(argv: Sequence[str]) -> argparse.Namespace:
    if args := _flags_for_play(argv):
        return args
    parser = _build_parser()
    args = parser.parse_args(argv)
    if args.command:
        allowed = _ON_SCREEN.get(args.command, ())
        for word in argv[: argv.index(args.command)]:
            if word.startswith("--") and word.partition("=")[0] not in allowed:
                parser.error(f"{word} before {args.command} would have no effect")
    return args


def _flags_for_play(argv: Sequence[str]) -> argparse.Namespace | None:
    """The flags of a call with no command, or else None. It is quicker than the whole parser."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    _add_play(parser)
    parser.set_defaults(command=None)
    try:
        return parser.parse_args(argv)
    except UsageError:
        return None


def _build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tressette",
        description="Two-player Tressette against the computer. With no command, play.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"tressette {__version__}")
    _add_play(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, text: str, json: bool = False) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON, one object a line")
        return sub

    sub = command("open", "put a record on the table, to step through or to play on")
    sub.add_argument("file", metavar="FILE", help=_FILE_HELP)

    sub = command("practice", "five minutes of your own errors, and puzzles at your level")
    sub.add_argument("--topic", type=_topic, help="only one kind of error, as `progress` names it")

    command("daily", "play the deal of the day")

    command("progress", "print your level: the thirds that you give up in a deal", json=True)

    sub = command("replay", "print a record trick by trick", json=True)
    sub.add_argument("file", metavar="FILE", help=_FILE_HELP)

    sub = command("review", "grade one seat's cards in a record", json=True)
    sub.add_argument("file", metavar="FILE", help=_FILE_HELP)
    sub.add_argument("--seat", type=int, choices=(0, 1), help="default: the record's, else 0")

    command("history", "list the stored deals, newest first", json=True)

    sub = command("export", "print a finished deal's record")
    sub.add_argument(
        "id", metavar="ID", nargs="?", type=_whole(0, 2**62), help="default: the newest"
    )

    sub = command("arena", "play two bots against each other", json=True)
    sub.add_argument("a", metavar="A", help=f"{BOTS} or exec:COMMAND")
    sub.add_argument("b", metavar="B", help="likewise")
    sub.add_argument("--deals", type=_whole(1, 10**7), default=400, metavar="N", help="default 400")
    sub.add_argument(
        "--seed", type=_whole(0, DEAL_NUMBERS - 1), default=0, metavar="N", help="default 0"
    )
    _add_rules(sub, match=False)

    sub = command("bot", "answer bot requests on standard input")
    sub.add_argument("name", metavar="NAME", type=_bot, help=BOTS)

    sub = command("host", "invite a friend to play, by a link or a QR code")
    sub.add_argument("--host", help="listen there without asking; 0.0.0.0 is the home network")
    sub.add_argument("--port", type=_whole(0, 65535), help="default: the first free from 8000")
    sub.add_argument("--name", type=_name, help="yours, as your friend sees it")
    _add_rules(sub)
    sub.add_argument("--new", action="store_true", help="invite anew instead of resuming")

    sub = command("join", "accept a friend's invitation, or go back to that game")
    sub.add_argument("invitation", metavar="INVITATION", help="the link")
    sub.add_argument("--name", type=_name, help="yours, as your friend sees it")
    sub.add_argument("--bot", metavar="NAME", help=f"seat a bot: {BOTS} or exec:COMMAND")

    sub = command("serve", "play in a browser")
    sub.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the home network")
    sub.add_argument("--port", type=_whole(0, 65535), default=8000, help="default 8000")
    sub.add_argument("--public-url", metavar="URL", help="its address behind an HTTPS proxy")
    sub.add_argument(
        "--proxy", type=_ip_address, metavar="IP", help="the proxy, if it is on another machine"
    )
    sub.add_argument(
        "--visitors", type=_whole(1, 100_000), metavar="N", help="the most at once (default: 300)"
    )

    for name, flags in _ON_SCREEN.items():
        # A default here would replace a flag that was given before the command.
        _add_display(commands.choices[name], flags, default=argparse.SUPPRESS)
    return parser
