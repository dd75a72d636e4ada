"""The screens of a game with a friend, who has none."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
from textual.events import Key, Paste

from tests.friends.pairs import DEAL, agreed, following, invite, join, play, soon
from tests.friends.test_link import LyingLine, other_salt
from tests.friends.venues import FakeVenue
from tests.screens.harness import playing
from tressette_tui.engine import TRADITIONAL
from tressette_tui.game.friends.terms import Invitation
from tressette_tui.game.friends.tickets import tickets
from tressette_tui.screens.friends import waiting, ways
from tressette_tui.screens.friends.entering import open_invitation
from tressette_tui.screens.places import Place
from tressette_tui.storage import Store


@asynccontextmanager
async def with_venue(**options):
    async with playing(**options) as player:
        player.venue = FakeVenue()
        player.app.find_venue = lambda: player.venue
        yield player


@asynccontextmanager
async def at_table(name="Ada", guest_line=None, **options):
    """The player as a guest, their link, and the host's."""
    async with with_venue(**options) as player:
        player.venue.open()
        hall = player.venue.line.hall
        friend = invite(player.venue.line, Store.in_memory(), DEAL, name)
        player.venue.line = guest_line(hall) if guest_line else player.venue.line
        open_invitation(player.app, Invitation("", friend.ticket.code))
        await player.until("Sit down")
        assert friend.report is None and hall.preview(friend.ticket.code)
        player.hit("enter")
        await player.until("Trick 1 of")
        async with following(friend):
            await player.until(" · here")
            yield player, waiting.table_in(player.app).link, friend


async def test_a_name_is_typed_in_any_letters_and_the_port_opens_only_after_a_yes():
    async with with_venue() as player:
        await player.press("m")
        await player.open("Play a friend")
        for key, character in (*zip("Qعليx", "Qعليx", strict=True), ("backspace", "\x7f")):
            player.app.post_message(Key(key, character))
        await player.until(lambda: "Qعلي" in player.text and "x" not in player.text)
        await player.press("enter")
        assert "Open a port to your home network?" in player.text
        await player.press("enter")
        assert (player.screen, player.venue.port) == ("InvitePage", 0)
        await player.press("enter", "y")
        (ticket,) = tickets(player.sitting.store)
        assert player.venue.line.hall.preview(ticket.code).host_name == "Qعلي"
        player.hit("x")
        await player.until(lambda: not tickets(player.sitting.store))
        with pytest.raises(Exception, match="cancelled"):
            await join(player.venue.line, Store.in_memory(), ticket.code)


async def test_a_visitor_cannot_paste_a_link_nor_anyone_invite_without_end(monkeypatch):
    monkeypatch.setattr(ways, "MOST_WAITING", 1)
    async with with_venue(visitor=True) as player:
        player.venue.open()
        player.app.go(Place.FRIEND)
        await player.settle()
        player.app.screen.on_paste(Paste(f"http://127.0.0.1:1/j/{'a' * 16}"))
        assert player.screen == "InvitePage"
        await player.press("enter", "escape")
        player.app.go(Place.FRIEND)
        await player.until("No answer yet")
        await player.press("enter")
        assert "Finish or end one of them first." in player.text


async def test_the_turn_is_in_the_title_and_rings_after_a_long_wait(monkeypatch):
    async with at_table() as (player, mine, friend):
        rung = []
        player.app.bell = lambda: rung.append(len(mine.seat.view.plays))
        assert not {"Hint", "Undo"} & {field.text for field in player.fields}
        for index in range(12):
            monkeypatch.setattr(waiting, "_LONG_WAIT", 600 if index < 6 else -1)
            await play((mine, friend), 1)
            assert ("Your turn" in player.app.tab_title) == mine.report.my_turn
        assert rung and min(rung) > 6


async def test_a_friend_called_master_is_a_friend_in_the_history_where_the_game_waits():
    async with at_table("Master") as (player, mine, friend):
        friend.seat.concede()
        await player.until("Deals won: 1 for you, 0 for Master.")
        player.hit("enter")
        await player.until("Master has yet to answer…")
        friend.ask_for_next_deal()
        await player.until("Trick 1 of")
        await play((mine, friend), 3)
        player.hit("m")
        await player.until("Leave it for later")
        await player.press("enter")
        await soon(lambda: not friend.report.friend_connected)
        player.app.go(Place.HISTORY)
        await player.until("Friend: Master")
        assert [standing.opponent for standing in player.sitting.store.standings()] == [
            "friend:Master"
        ]
        player.hit("enter")
        await player.until("Trick 2 of")
        await soon(lambda: friend.report.friend_connected)
        assert player.app.screen.seat.view == mine.seat.view


@pytest.mark.slow
async def test_finishing_plays_only_this_seats_cards_and_leaves_the_score_as_it_had_to_be():
    async with at_table() as (player, mine, friend):
        while not mine.seat.state.can_finish:
            if mine.report.record:
                mine.ask_for_next_deal(), friend.ask_for_next_deal()
            await agreed(mine, friend)
            await play((mine, friend), 1)
        taker = mine.seat.state.takes_rest
        kept = mine.seat.view.thirds[1 - taker]
        await player.until("Finish")
        player.hit("f")
        while not mine.report.record:
            await soon(lambda: friend.report.my_turn or mine.report.record)
            await play([friend], 1)
        assert mine.report.record.result.thirds[1 - taker] == kept


async def test_a_changed_deck_is_told_in_place_of_a_result():
    async with at_table(guest_line=partial(LyingLine, other_salt)) as (player, _, friend):
        friend.seat.concede()
        await player.until("The server changed the cards")
        await player.press("enter")
        await player.until(lambda: not tickets(player.sitting.store))
        assert player.sitting.store.history() == []


async def test_the_help_at_a_friends_table_has_that_tables_rules():
    async with at_table(rules=TRADITIONAL) as (player, _mine, _friend):
        player.hit("?")
        await player.until("Help · rules: Standard")
        assert "Learn" not in player.text


async def test_a_host_who_left_the_invitation_is_told_when_the_friend_sits_down():
    async with with_venue() as player:
        player.venue.open()
        ways.invite(player.app, DEAL, "")
        await player.until("scan the code")
        await player.press("escape")
        await player.until(lambda: invitations_watched(player))
        await player.settle()
        assert "Your friend is waiting" not in player.text
        (ticket,) = tickets(player.sitting.store)
        await join(player.venue.line, Store.in_memory(), ticket.code, "Ali")
        await player.until("Your friend is waiting. Press J")
        player.hit("j")
        await player.until("Ali · away")
        assert "Your friend is waiting" not in player.text


async def test_a_result_comes_back_after_invitations_and_tells_of_the_first_friend():
    async with with_venue() as player:
        player.venue.open()
        player.sitting.seat.concede()
        for watched in (1, 2):
            await player.until(lambda: player.screen == "DealOverPage")
            ways.invite(player.app, DEAL, "")
            await player.until("scan the code")
            player.hit("escape")
            await player.until(lambda n=watched: invitations_watched(player) == n)
        await player.until("Next deal")
        await player.settle()
        first = tickets(player.sitting.store)[-1]
        await join(player.venue.line, Store.in_memory(), first.code, "Ali")
        await player.until("Your friend is waiting.")
        player.hit("j")
        await player.until("Ali · away")


def invitations_watched(player):
    return sum(worker.group == "arrival" for worker in player.app.workers)


async def test_a_deal_whose_end_the_server_lost_is_played_on_and_stored_as_it_then_ends():
    async with at_table() as (player, mine, friend):
        hall = player.venue.line.hall
        before = hall._seated(friend.ticket.secret)
        friend.seat.concede()
        await player.until(lambda: player.screen == "FriendResultPage")
        hall._tell(hall._save(before))
        await player.until(lambda: player.screen == "FriendScreen")
        mine.seat.concede()
        await player.until(lambda: player.screen == "FriendResultPage")
        assert [deal.outcome for deal in player.sitting.store.history()] == [-1]
