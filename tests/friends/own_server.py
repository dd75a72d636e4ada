"""A place to invite from that opens no port."""

from tressette_tui.game.friends.server import TableServer
from tressette_tui.game.friends.transport import CannotListen, LocalTransport


class FakeServer:
    def __init__(self, server=None):
        self.transport = LocalTransport(server or TableServer(None))
        self.port, self.busy = 0, False

    @property
    def must_ask(self):
        return not self.port

    def open(self, port=0):
        if self.busy:
            raise CannotListen(8000)
        self.port = 8000
        return "http://192.168.100.200:8000"

    async def close(self):
        pass
