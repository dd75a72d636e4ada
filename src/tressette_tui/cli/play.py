"""`tressette`: play."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from tressette_tui.cli.common import CommandError, rules_asked
from tressette_tui.engine import Record
from tressette_tui.game import Sitting, StartOptions
from tressette_tui.storage import Store
from tressette_tui.storage.places import data_folder
from tressette_tui.terminal import Probe, require_terminal
from tressette_tui.text.catalogue import LANGUAGES, use_language
from tressette_tui.text.system_language import system_language

if TYPE_CHECKING:
    from tressette_tui.screens.app import TressetteApp
    from tressette_tui.web.hosting import HomeServer

_OBJECTS_IN_A_FRAME = 10_000  # generously, so that drawing one does not set off the collector


def run(args: Namespace) -> int:
    rules_asked(args)  # which refuses flags that do not go together
    options = StartOptions(
        opponent=args.opponent,
        rules_name=args.rules,
        target=args.target,
        declarations=args.declarations,
        calling_out=args.calling_out,
        number=args.seed,
        seat=args.seat,
        new=args.new,
    )
    return _run_plain(args, options) if args.plain else run_table(args, options)


def _run_plain(args: Namespace, options: StartOptions) -> int:
    from tressette_tui.screens.plain import PlainGame
    from tressette_tui.screens.settings import Settings

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    with closing(Store.open()) as store:
        sitting, settings = Sitting(store, options), Settings(store, _display_flags(args))
        PlainGame(sitting, settings, sys.stdin or io.StringIO(), sys.stdout).run()
    return 0


def run_table(
    args: Namespace,
    options: StartOptions,
    records: Sequence[Record] = (),
    prepare: Callable[["TressetteApp"], object] = lambda _app: None,
) -> int:
    use_language(args.lang or system_language(LANGUAGES))
    if cause := require_terminal():
        raise CommandError(cause)
    # The terminal answers while Textual loads.
    with Probe() as probe, _no_collecting():
        from tressette_tui.screens.app import TressetteApp
        from tressette_tui.screens.settings import Settings
    terminal = probe.terminal
    with closing(Store.open()) as store:
        settings = Settings(store, _display_flags(args), terminal.kind, terminal.mode)
        sitting = Sitting(store, options, records[0] if records else None)
        app = TressetteApp(sitting, settings, terminal)
        app.records, app.find_own_server = records, home_server
        prepare(app)
        return app.run_safely()


def home_server(host: str | None = None, port: int | None = None) -> "HomeServer":
    """A server for inviting a friend. Without a `host`, the player is asked before it opens."""
    from tressette_tui.web.hosting import HomeServer

    usual = os.environ.get("TRESSETTE_HOST") or "0.0.0.0"
    return HomeServer(data_folder(), usual if host is None else host, port, host is not None)


def _display_flags(args: Namespace) -> dict[str, str | None]:
    same_name = ("names", "speed", "bidi", "cards")
    return {"language": args.lang} | {name: getattr(args, name) for name in same_name}


@contextmanager
def _no_collecting() -> Iterator[None]:
    """What is imported lives for good, so searching it for garbage only slows the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(_OBJECTS_IN_A_FRAME)
        gc.enable()
