from arena.core.json_values import timestamp

_HOUR = 3_600_000
_START = 4_000_000_000_000


def hour(number):
    return timestamp(_START + number * _HOUR)


class Clock:
    """It starts at hour 0, and moves only when told."""

    def __init__(self):
        self._now = _START

    def __call__(self):
        return self._now

    def go_to(self, hour, *, milliseconds=0):
        self._now = _START + hour * _HOUR + milliseconds
