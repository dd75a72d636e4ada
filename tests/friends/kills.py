"""Killing the server or a player at random moments, and checking that nothing shown was lost."""

import re
import time
from collections import Counter
from contextlib import ExitStack, closing
from unittest.mock import patch

from tests.friends.players import LINK, AtPage, AtTerminal, check_histories, watch
from tests.web.serving import serve
from tressette_tui.game.friends.formats import SavedTable
from tressette_tui.game.friends.server import FOLDER
from tressette_tui.game.friends.tickets import tickets
from tressette_tui.storage import Store


class Served:
    """`tressette serve`, which comes back on the same port."""

    def __init__(self, home):
        self._home, self.port, self._stack = home, 0, ExitStack()
        self.start()

    def start(self):
        with patch.dict("os.environ", TRESSETTE_HOME=str(self._home)):
            self.running = self._stack.enter_context(serve(self.port))
        self.port = self.running.port

    def kill(self):
        workers = self.running.workers()
        self.running.process.kill()
        self.close()
        for worker in workers:
            worker.wait(30)

    def close(self):
        self._stack.close()


def stored_table(home):
    with closing(Store.snapshot(home / FOLDER)) as store:
        (row,) = store.read_rows("friend_tables")
    return SavedTable.from_text(row["game"]).game


def hosted_in_a_terminal(folder, rules, stack):
    """Returns the server's home, the two people, and what can be killed."""
    flags = ("--host", "127.0.0.1", "--port", "0", "--rules", rules)
    host = stack.enter_context(closing(AtTerminal(folder / "host", "host", *flags)))
    watch([host], lambda: LINK.search(host.text))
    link = LINK.search(host.text)[0]
    guest = stack.enter_context(closing(AtTerminal(folder / "guest", "join", link)))
    return host.folder, (host, guest), {"hosting terminal": host, "joined terminal": guest}


def served_to_a_page(folder, rules, stack):
    server = stack.enter_context(closing(Served(folder / "server")))
    host = stack.enter_context(closing(AtPage(folder / "server", server.running.url)))
    link = host.invite(rules)
    guest = stack.enter_context(closing(AtTerminal(folder / "guest", "join", link)))
    victims = {"server": server, "page": host, "joined terminal": guest}
    return folder / "server", (host, guest), victims


def kill_often(folder, arrangement, rules, kills, dice):
    """Returns how often each thing was killed, and at which kind of moment."""
    counts, snapshots = Counter(), []
    with ExitStack() as stack:
        home, people, victims = arrangement(folder, rules, stack)
        for _ in range(kills):
            _play_a_while(people, dice)
            time.sleep(dice.choice((0, dice.uniform(0, 0.01), dice.uniform(0, 0.1))))
            name = dice.choice([*victims])
            victims[name].kill()
            snapshots.append(table := _check_what_was_shown(home, people))
            moment = ("in a deal", "between deals")[table.record.over] if table else "joining"
            counts.update((name, moment))
            counts["played cards read from screens"] += sum(len(p.played_cards()) for p in people)
            victims[name].start()
        _play_a_while(people, dice, to_a_result=True, then_press=False)
        watch(people, lambda: all(len(p.history()) == stored_table(home).number for p in people))
        deals = check_histories(*people)
    for table in filter(None, snapshots):
        deal = deals[table.number - 1]
        assert deal.deal.rewound(len(table.deal.plays)) == table.deal
    return counts + Counter(deals=len(deals), matches=sum(bool(d.match_outcome) for d in deals))


def _play_a_while(people, dice, to_a_result=None, then_press=True):
    """It returns just after a key, so that the kill may meet that key's work."""
    if to_a_result is None:
        to_a_result = dice.random() < 0.3
    if to_a_result:
        ahead = any(person.at_result for person in people)

        def act(person):
            behind = person.at_result and not person.has_asked and ahead
            return person.invited or person.has_turn or (behind and then_press)

        def there():
            nonlocal ahead
            ahead &= not any(person.has_turn for person in people)
            both = all(person.at_result for person in people)
            return both and not (ahead and then_press)

        watch(people, there, act)
    for _ in range(dice.randint(1, 2 if to_a_result else 8) * then_press):
        watch(people, lambda: any(map(_can_act, people)))
        (person := dice.choice([*filter(_can_act, people)])).go_on()
        person.last_answered = person.text, time.monotonic()


def _can_act(person):
    text, when = getattr(person, "last_answered", ("", 0))
    wanted = person.invited or person.has_turn or (person.at_result and not person.has_asked)
    return wanted and (person.text != text or time.monotonic() > when + 1)


def _check_what_was_shown(home, people):
    """Each screen and each ticket is read first, since the table can only be further on."""
    shown = [(p.played_cards(), re.search(r"Trick (\d+)", p.text)) for p in people]
    kept = []
    for person in people:
        with closing(Store.snapshot(person.folder)) as store:
            kept += [t.report for t in tickets(store) if t.report and t.report.state]
    results = [len(person.history()) for person in people if person.at_result]
    table = stored_table(home)
    plays = [*table.deal.plays] if table else []
    for cards, trick in shown:
        assert cards <= {*plays}, (cards, plays)
        assert not trick or len(plays) >= 2 * (int(trick[1]) - 1)
    for report in kept:
        seen = list(report.state.view.plays)
        assert report.sent.deal < table.number or seen == plays[: len(seen)]
    assert all(stored >= max(1, table.number - 1) for stored in results)
    return table
