"""How much mail may be asked for. It is counted in the action's transaction, so all servers agree."""

from typing import NamedTuple

from arena.scaffold import Writer

HOUR = 3_600_000
DAY = 24 * HOUR

_TOPIC = "mail quota"


class Quota(NamedTuple):
    """At most so many in any stretch of `milliseconds`, for each key."""

    name: str
    most: int
    milliseconds: int = DAY

    def spend(self, tx: Writer, key: str, mails: int = 1) -> bool:
        """False, with nothing spent, if that would be too many."""
        earlier = tx.scratch(key, _TOPIC, self.name) or {"each": []}
        until = tx.now + self.milliseconds
        counted = [*(each for each in earlier["each"] if each[0] > tx.now), [until, mails]]
        if sum(number for _until, number in counted) > self.most:
            return False
        tx.keep_scratch(key, _TOPIC, [self.name], {"each": counted}, expires=until)
        return True


VERIFICATIONS_BY_PERSON = Quota("verifications by", 5)
VERIFICATIONS_TO_ADDRESS = Quota("verifications to", 5)
RESETS_TO_PERSON = Quota("resets", 3, HOUR)
INVITATIONS_BY_HOST = Quota("invitations by", 500)
INVITATIONS_TO_ADDRESS = Quota("invitations to", 5)
# Anyone can become a host, and under any number of names.
INVITATIONS_BY_ALL = Quota("invitations", 5_000)
TESTS_BY_OPERATOR = Quota("tests", 20, HOUR)
