"""Inviting a friend, a match with them, and being invited. The friend has no screen."""

from tests.friends.own_server import FakeServer
from tests.friends.pairs import MATCH, agreed, following, invite, join, play, seeded_decks
from tressette_tui.game.actions import Ready
from tressette_tui.game.friends.invitations import Invitation
from tressette_tui.screens import places
from tressette_tui.screens.friends.invitation import open_invitation
from tressette_tui.screens.friends.people import FriendPage
from tressette_tui.screens.friends.waiting import table_in
from tressette_tui.storage import Store
from tressette_tui.wire.friends import LONGEST_NAME

SEED = 1
NAME = "عبد الرحمن الطرابلسي"
assert len(NAME) == LONGEST_NAME


async def at(walk, screen):
    player = walk.player
    await player.until(lambda: player.screen == screen and player.canvas.rows)
    walk.check()


async def press(walk, key, screen):
    """The harness's own would wait for the player's turn."""
    walk.player.hit(key)
    await at(walk, screen)


async def tour(walk):
    server = FakeServer()
    walk.app.find_own_server = lambda: server
    with seeded_decks(SEED):
        await inviting(walk, server)
        await invited(walk, server)


async def inviting(walk, server):
    app = walk.app
    await walk.read(places.invite)
    app.screen.typed("ن")
    await walk.press("down", "right", "down", "down", "home", "enter")
    server.busy = True
    await press(walk, "y", "InvitePage")
    server.busy = False
    await walk.press("home", "enter")
    await press(walk, "y", "WaitingPage")
    await walk.read()
    mine = table_in(app).client
    friend = await join(server.transport, Store.in_memory(), mine.ticket.code, NAME)
    await at(walk, "FriendScreen")
    async with following(friend):
        await play((mine, friend), 3)
        await at(walk, "FriendScreen")
        await press(walk, "m", "FriendMenu")
        await walk.press("down", "enter", "n", "enter")
        await press(walk, "y", "FriendResultPage")
        friend.seat.act(Ready())
        await agreed(mine, friend)
        await walk.read()
        await press(walk, "enter", "FriendScreen")
    await press(walk, "m", "FriendMenu")
    await walk.press("enter")
    await walk.read(places.history)
    await walk.read(places.invite)
    await walk.read(FriendPage)
    app.to_table()
    open_invitation(app, Invitation("", mine.ticket.code))
    await at(walk, "FriendScreen")
    server.transport.server.ask(mine.ticket.code, "guest", "a newcomer")
    await at(walk, "SeatQuestion")
    app.to_table()


async def invited(walk, server):
    friend = await invite(server.transport, Store.in_memory(), MATCH, NAME)
    open_invitation(walk.app, Invitation("", "unknown"))
    await walk.player.settle()
    await at(walk, "JoinPage")
    open_invitation(walk.app, Invitation("", friend.ticket.code))
    await walk.player.settle()
    await walk.read()
    walk.player.hit("home")
    await press(walk, "enter", "FriendScreen")
    async with following(friend):
        await friend.close_table()
    await at(walk, "WaitingPage")
    await walk.press("enter")
    await walk.read(places.invite)
