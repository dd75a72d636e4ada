"""The house rules between friends."""

from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.friends.players import LINK, AtTerminal, check_histories, watch
from tests.friends.programs import Program, post
from tests.friends.test_whole_games import MIDDLE_OF, InChromium
from tests.house_rules.test_tables import FLAGS, up_to_a_true_call
from tests.pty_driver import needs_pty
from tests.sittings import OpenSitting
from tests.web.conftest import browser, device, server  # noqa: F401
from tests.web.serving import Visitor
from tests.web.sockets import small_server
from tests.web.tabs import BETWEEN_TAPS, PHONE, Tab
from tressette_tui.game import StartOptions
from tressette_tui.storage import Store
from tressette_tui.web.visitors.cookies import COOKIE

BOTH = {"rules": "traditional", "drawn_declarations": True, "calling_out": True}


async def test_a_program_lays_a_table_and_calls_out(home):
    async with small_server(home) as client:
        status, refusal = await post(client, "tables", BOTH | {"rules": "standard"})
        assert (status, refusal["code"]) == (400, "malformed")
        _, table = await post(client, "tables", BOTH)
        link = {"invitation": table["invitation"]}
        assert (await post(client, "invitation", link))[1].items() >= BOTH.items()
        # As an older `tressette join` asks. The invitation is not used up.
        status, refusal = await post(client, "join", link | {"token": "a" * 64})
        assert status == 400 and "house_rules" in refusal["error"]
        _, guest = await post(client, "join", link)
        both = [await Program.sit(client, side["token"]) for side in (table, guest)]
        await both[0].next()
        leader, other = sorted(both, key=lambda program: program.state["seat"])
        assert leader.state.items() >= BOTH.items()
        for program in (leader, other):
            await program.until(lambda state: state["legal"])
            await program.ask(card=program.state["legal"][0], index=len(program.state["plays"]))
        await leader.until(lambda state: len(state["plays"]) == 2)
        caller, other = (leader, other) if leader.state["legal"] else (other, leader)
        assert (await other.ask(call=1))["code"] == "illegal"
        assert (await caller.ask(call=2))["code"] == "stale"
        state = await caller.ask(call=1)
        assert state["thirds"][state["seat"]] == 0 and sum(state["thirds"]) == 35
        assert state["record"].endswith(f"called: {state['seat']}\nneeded: 21\n")


@pytest.mark.slow
@needs_pty
def test_a_match_between_a_terminal_and_a_phone_outlives_its_server(home, device):  # noqa: F811
    flags = ("--host", "127.0.0.1", "--port", "0", "--declarations", "drawn", "--calling-out")
    with ExitStack() as stack:
        host = stack.enter_context(closing(AtTerminal(home, "host", *flags, "--target", "31")))
        watch([host], lambda: LINK.search(host.text))
        with host.kept_reading():
            guest = InChromium(device(PHONE, "en"), home, LINK.search(host.text)[0], touch=True)
            guest.tab.reads("You may call out.")

        def tap_the_call():
            guest.tab.page.wait_for_timeout(BETWEEN_TAPS)
            if place := guest.tab.page.evaluate(MIDDLE_OF, ".pills button"):
                guest.tab.page.touchscreen.tap(*place)

        def act(person):
            if "Call out" in person.text and not person.at_result:
                host.game.press("o") if person is host else tap_the_call()
                return False
            between = person.at_result and not (person.game_over or person.has_asked)
            return person.invited or person.has_turn or between

        people = [host, guest]
        watch(people, lambda: "Trick 6" in host.text and host.history(), act)
        host.kill()  # and its server with it
        host.start()
        watch(people, lambda: all(person.game_over for person in people), act)
        assert all("ERR_CONNECTION_REFUSED" in error for error in guest.tab.errors)
    deals = check_histories(host, guest)
    print([(deal.result.points, deal.result.declared, deal.seat, deal.called) for deal in deals])
    assert len(deals) >= 2 and deals[-1].match_outcome
    assert all(deal.rules.drawn_declarations and deal.rules.calling_out for deal in deals)
    # Only a match that the last trick decides ends without a call.
    assert deals[-1].played == 40 or deals[-1].result.called_out is not None


@pytest.mark.slow
def test_a_phone_calls_out_with_a_tap(home, server, device, monkeypatch):  # noqa: F811
    monkeypatch.setattr("tressette_tui.game.sitting._new_number", count(1).__next__)
    visitor = Visitor(home).returning()
    with closing(Store.open(visitor.folder)) as store:
        up_to_a_true_call(OpenSitting(store, StartOptions(**FLAGS)), by_person=True)
    context = device(PHONE, "en")
    context.add_cookies([{"name": COOKIE, "value": visitor.cookie, "url": server.url}])
    tab = Tab(context, server.url, "en")
    tab.reads("You have the points for the match.")
    tab.tap(tab.button("Call out"))
    tab.reads("You called out.")
