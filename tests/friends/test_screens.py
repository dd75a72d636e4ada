"""The screens of a game with a friend, who has none."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
from textual.events import Key, Paste

from tests.friends.own_server import FakeServer
from tests.friends.pairs import DEAL, following, invite, join, play, soon
from tests.friends.test_client import LyingTransport, other_salt
from tests.screens.harness import playing
from tressette_tui.engine import TRADITIONAL
from tressette_tui.game.actions import Concede, Ready
from tressette_tui.game.friends.invitations import Invitation
from tressette_tui.game.friends.tickets import tickets
from tressette_tui.screens import places
from tressette_tui.screens.friends import seating, waiting
from tressette_tui.screens.friends.invitation import open_invitation
from tressette_tui.storage import Store


@asynccontextmanager
async def with_server(**options):
    async with playing(**options) as player:
        player.server = FakeServer()
        player.app.find_own_server = lambda: player.server
        yield player


@asynccontextmanager
async def at_table(name="Ada", guest_transport=None, **options):
    """The player as a guest, their link, and the host's."""
    async with with_server(**options) as player:
        player.server.open()
        server = player.server.transport.server
        friend = await invite(player.server.transport, Store.in_memory(), DEAL, name)
        player.server.transport = (
            guest_transport(server) if guest_transport else player.server.transport
        )
        open_invitation(player.app, Invitation("", friend.ticket.code))
        await player.until("Sit down")
        assert friend.report is None and server.preview(friend.ticket.code)
        player.hit("enter")
        await player.until("Trick 1")
        async with following(friend):
            await player.until(lambda: "not connected" not in player.text)
            yield player, waiting.table_in(player.app).client, friend


async def test_a_name_is_typed_in_any_letters_and_the_port_opens_only_after_a_yes():
    async with with_server() as player:
        await player.press("m")
        await player.open("Play a friend")
        for key, character in (*zip("Qعليx", "Qعليx", strict=True), ("backspace", "\x7f")):
            player.app.post_message(Key(key, character))
        await player.until(lambda: "Qعلي" in player.text and "x" not in player.text)
        await player.press("enter")
        assert "Open a port to your home network?" in player.text
        await player.press("enter")
        assert (player.screen, player.server.port) == ("InvitePage", 0)
        await player.press("enter", "y")
        (ticket,) = tickets(player.sitting.store)
        assert player.server.transport.server.preview(ticket.code).host_name == "Qعلي"
        player.hit("x")
        await player.until(lambda: not tickets(player.sitting.store))
        with pytest.raises(Exception, match="cancelled"):
            await join(player.server.transport, Store.in_memory(), ticket.code)


async def test_a_visitor_cannot_paste_a_link_nor_anyone_invite_without_end(monkeypatch):
    monkeypatch.setattr(seating, "MOST_FRIENDS", 1)
    async with with_server(visitor=True) as player:
        player.server.open()
        player.app.go(places.invite)
        await player.settle()
        player.app.screen.on_paste(Paste(f"http://127.0.0.1:1/j/{'a' * 16}"))
        assert player.screen == "InvitePage"
        await player.press("enter", "escape")
        player.app.go(places.invite)
        await player.until("No answer yet")
        await player.press("enter")
        assert "Please remove one first." in player.text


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
        friend.seat.act(Concede())
        await player.until("Deals: 1 won, 0 lost.")
        player.hit("enter")
        await player.until("Master has yet to answer…")
        friend.seat.act(Ready())
        await player.until("Trick 1")
        await play((mine, friend), 3)
        player.hit("m")
        await player.until("Leave it for later")
        await player.press("enter")
        await soon(lambda: not friend.report.sent.friend.connected)
        player.app.go(places.history)
        await player.until("Friend: Master")
        assert [standing.opponent for standing in player.sitting.store.standings()] == [
            "friend:Master"
        ]
        player.hit("enter")
        await player.until("Trick 2")
        await soon(lambda: friend.report.sent.friend.connected)
        assert player.app.screen.seat.view == mine.seat.view


async def test_a_friend_with_a_name_is_never_called_the_opponent():
    async with at_table("Ada") as (player, mine, friend):
        await play((mine, friend), 2)
        await player.until("Trick 2")
        pages = [player.text]
        for key, screen in (("m", "FriendMenu"), ("down", "FriendMenu"), ("enter", "Question")):
            player.hit(key)
            await player.until(lambda: player.screen == screen and player.text)  # noqa: B023
            pages.append(player.text)
        player.hit("y")
        await player.until("Rematch")
        pages.append(player.text)
        await player.press("r")
        pages.append(player.text)
        await player.press("end", "enter")
        assert "Your card" in player.text and "Ada" in player.text
        assert [text for text in (*pages, player.text) if "pponent" in text] == []


async def test_a_changed_deck_is_told_with_the_result_and_the_game_goes_on():
    async with at_table(guest_transport=partial(LyingTransport, other_salt)) as (player, _, friend):
        friend.seat.act(Concede())
        await player.until("Rematch")
        assert "The server changed the sealed deck" in player.text and "Checked" not in player.text
        player.hit("enter")
        friend.seat.act(Ready())
        await player.until("Trick 1")
        assert "sealed deck" not in player.text and player.sitting.store.history() == []


async def test_the_help_at_a_friends_table_has_that_tables_rules():
    async with at_table(rules=TRADITIONAL) as (player, _mine, _friend):
        player.hit("?")
        await player.until("Help · rules: Standard")
        assert "Learn" not in player.text


async def test_a_host_who_left_the_invitation_is_told_when_the_friend_sits_down():
    async with with_server() as player:
        player.server.open()
        seating.invite(player.app, DEAL, "")
        await player.until("scan the code")
        await player.press("escape")
        await player.settle()
        assert "is waiting" not in player.text
        (ticket,) = tickets(player.sitting.store)
        await join(player.server.transport, Store.in_memory(), ticket.code, "Ali")
        await player.until("Ali is waiting.")
        player.hit("j")
        await player.until("Ali is not connected")
        assert "is waiting" not in player.text


async def test_a_result_comes_back_after_invitations_and_tells_of_the_first_friend():
    async with with_server() as player:
        player.server.open()
        player.sitting.seat.act(Concede())
        for _ in range(2):
            await player.until(lambda: player.screen == "DealOverPage")
            seating.invite(player.app, DEAL, "")
            await player.until("scan the code")
            player.hit("escape")
        await player.until("Next deal")
        await player.settle()
        first = tickets(player.sitting.store)[-1]
        await join(player.server.transport, Store.in_memory(), first.code, "Ali")
        await player.until("Ali is waiting.")
        player.hit("j")
        await player.until("Ali is not connected")


async def test_a_deal_whose_end_the_server_lost_is_played_on_and_stored_as_it_then_ends():
    async with at_table() as (player, mine, friend):
        server = player.server.transport.server
        (table,) = server._in_use.values()
        before = table.saved
        friend.seat.act(Concede())
        await player.until(lambda: player.screen == "FriendResultPage")
        table._commit(before)
        await player.until(lambda: player.screen == "FriendScreen")
        await player.until("The server lost the last moves.")
        mine.seat.act(Concede())
        await player.until(lambda: player.screen == "FriendResultPage")
        assert [deal.outcome for deal in player.sitting.store.history()] == [-1]
