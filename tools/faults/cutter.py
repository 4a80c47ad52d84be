"""A relay on loopback that can break a connection just before, or just after, a chosen message."""

import random
import socket
from collections import Counter
from contextlib import suppress
from threading import Thread
from typing import Self

BEFORE, AFTER = "before", "after"


class Cutter:
    """While `share` is above 0, that share of the messages that hold `mark` lose their connection.

    A cut before the message means that it never arrives. One after it means that its answer never does.
    """

    def __init__(self, to_port: int, mark: bytes, seed: int) -> None:
        self.share = 0.0
        self.cuts: Counter[str] = Counter()
        self._to_port, self._mark, self._chance = to_port, mark, random.Random(seed)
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

    def _relay(self, near: socket.socket) -> None:
        doomed: list[bool] = []
        with near, suppress(OSError), socket.create_connection(("127.0.0.1", self._to_port)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            Thread(target=self._answer, args=[far, near, doomed], daemon=True).start()
            try:
                while message := near.recv(65_536):
                    if self._mark in message and self._chance.random() < self.share:
                        if self._chance.random() < 0.5:
                            self.cuts[BEFORE] += 1
                            break
                        doomed.append(True)
                    far.sendall(message)
            finally:
                _hang_up(near, far)

    def _answer(self, far: socket.socket, near: socket.socket, doomed: list[bool]) -> None:
        with suppress(OSError):
            while answer := far.recv(65_536):
                if doomed:
                    self.cuts[AFTER] += 1
                    break
                near.sendall(answer)
        _hang_up(near, far)


def _hang_up(*ends: socket.socket) -> None:
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
