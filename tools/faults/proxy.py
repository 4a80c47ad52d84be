"""A TCP proxy on loopback that can break a connection just before, or just after, a chosen message."""

import random
import socket
from collections import Counter
from contextlib import suppress
from threading import Thread
from typing import Self

BEFORE, AFTER = "before", "after"


class FaultProxy:
    """Cuts the connection, with `probability`, at each message that holds `marker`.

    A cut before the message means that it never arrives. One after it means that its answer never does.
    """

    def __init__(self, to_port: int, marker: bytes, seed: int) -> None:
        self.probability = 0.0
        self.cuts: Counter[str] = Counter()
        self._to_port, self._marker, self._chance = to_port, marker, random.Random(seed)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]

    def __enter__(self) -> Self:
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        _hang_up(self._listener)
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                Thread(target=self._relay, args=[self._listener.accept()[0]], daemon=True).start()

    def _relay(self, client: socket.socket) -> None:
        drop_reply: list[bool] = []
        with client, suppress(OSError), socket.create_connection(("127.0.0.1", self._to_port)) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            Thread(target=self._answer, args=[server, client, drop_reply], daemon=True).start()
            try:
                while message := client.recv(65_536):
                    if self._marker in message and self._chance.random() < self.probability:
                        if self._chance.random() < 0.5:
                            self.cuts[BEFORE] += 1
                            break
                        drop_reply.append(True)
                    server.sendall(message)
            finally:
                _hang_up(client, server)

    def _answer(self, server: socket.socket, client: socket.socket, drop_reply: list[bool]) -> None:
        with suppress(OSError):
            while answer := server.recv(65_536):
                if drop_reply:
                    self.cuts[AFTER] += 1
                    break
                client.sendall(answer)
        _hang_up(client, server)


def _hang_up(*ends: socket.socket) -> None:
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
