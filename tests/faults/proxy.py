"""A TCP relay on loopback that can cut connections, lose answers, or go silent."""

import asyncio
import threading
from collections import deque

import uvloop


class Proxy:
    """Listens on `port`, and relays to the given local port until its `with` block ends."""

    def __init__(self, target_port):
        self.target_port = target_port
        self.links = set()
        self.lose_answer_to = None  # bytes: the next request that holds them lands, unanswered
        self.answers_lost = 0
        self.requests = 0  # A pipeline counts as one.
        self.stall_at = None  # bytes: the next request that holds them lands, and its sender waits
        self.stalled = None  # that sender's port
        self.delay = 0  # seconds, for what the target sends
        self.refuse = None  # bytes: a connection that sends them is closed
        self._loop = uvloop.new_event_loop()
        self._server = self._loop.run_until_complete(
            self._loop.create_server(lambda: _Link(self), "127.0.0.1", 0)
        )
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def cut(self, having=b""):
        """Close the connections that have sent these bytes. Returns how many."""
        return self._each(_Link.close, having)

    def silence(self, having=b""):
        """Leave those connections open, but pass nothing on."""
        return self._each(lambda link: setattr(link, "silent", True), having)

    def cut_at_next_answer(self):
        """Each connection passes its next request on, and closes in place of the answer."""
        return self._each(lambda link: setattr(link, "doomed", True), b"")

    def _each(self, act, having):
        async def on_loop():
            links = [link for link in self.links if having in link.opening]
            for link in links:
                act(link)
            return len(links)

        return asyncio.run_coroutine_threadsafe(on_loop(), self._loop).result()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class _Link(asyncio.Protocol):
    def __init__(self, proxy):
        self.proxy = proxy
        self.opening = b""  # the first bytes that the client sent
        self.silent = self.doomed = False
        self.client = self.server = None
        self._early = b""
        self._delayed = deque()

    def connection_made(self, transport):
        self.client = transport
        self.proxy.links.add(self)
        self._connecting = asyncio.ensure_future(self._connect())

    async def _connect(self):
        try:
            self.server, _ = await asyncio.get_running_loop().create_connection(
                lambda: _Answers(self), "127.0.0.1", self.proxy.target_port
            )
        except OSError:
            self.close()
        else:
            self.server.write(self._early)

    def data_received(self, data):
        proxy = self.proxy
        proxy.requests += 1
        if len(self.opening) < 1000:
            self.opening += data[:1000]
        if proxy.refuse and proxy.refuse in data:
            self.close()
            return
        if proxy.lose_answer_to and proxy.lose_answer_to in data:
            proxy.lose_answer_to, self.doomed = None, True
        if self.server is None:
            self._early += data
        elif not self.silent and not self.server.is_closing():
            self.server.write(data)
            if proxy.stall_at and proxy.stall_at in data:
                proxy.stall_at, self.silent = None, True
                proxy.stalled = self.client.get_extra_info("peername")[1]

    def answer(self, data):
        self._delayed.append(data)
        if self.proxy.delay:
            asyncio.get_running_loop().call_later(self.proxy.delay, self._pass_on)
        else:
            self._pass_on()

    def _pass_on(self):
        data = self._delayed.popleft()
        if self.doomed:
            self.proxy.answers_lost += 1
            self.close()
        elif not self.silent and not self.client.is_closing():
            self.client.write(data)

    def connection_lost(self, error):
        self.close()

    def close(self):
        self.proxy.links.discard(self)
        self._connecting.cancel()
        for transport in (self.client, self.server):
            if transport:
                transport.close()


class _Answers(asyncio.Protocol):
    def __init__(self, link):
        self.data_received = link.answer
        self.connection_lost = link.connection_lost
