"""A program that plays through /api, as docs/reference/friends.md tells it to."""

import json


async def post(client, route, body, **headers):
    url = f"{client.url}/api/{route}"
    async with client.session.post(url, json=body, headers=headers) as response:
        return response.status, await response.json()


class Program:
    def __init__(self, socket):
        self.socket, self.state, self.last = socket, None, None

    @classmethod
    async def sit(cls, client, token):
        program = cls(await client.session.ws_connect(f"{client.url}/api/seat"))
        await program.ask(token=token)
        return program

    @classmethod
    async def pair(cls, client):
        """At a new table, the one that leads first."""
        _, table = await post(client, "tables", {"rules": "standard"})
        _, guest = await post(client, "join", {"invitation": table["invitation"]})
        both = [await cls.sit(client, side["token"]) for side in (table, guest)]
        await both[0].next()
        return sorted(both, key=lambda program: program.state["seat"])

    async def next(self):
        self.last = json.loads(await self.socket.receive_str(timeout=60))
        self.state = self.state if "error" in self.last else self.last
        return self.last

    async def ask(self, **request):
        await self.socket.send_json(request)
        return await self.next()

    async def until(self, wanted):
        while not wanted(self.state):
            await self.next()
