"""Every refusal that Arena makes. A refused action has written nothing."""


class ArenaError(Exception):
    """A refusal. Its message names the cause, in the caller's language, and the ids that it is `about`.

    A page shows only what is `plain`.
    """

    def __init__(self, message: str = "", *about: str | None, plain: str = "") -> None:
        super().__init__(f"{message} ({', '.join(map(str, about))})" if about else message)
        self.plain = plain or message


class InvalidInput(ArenaError):
    """The request is malformed, empty or past a limit."""


class NotFound(ArenaError):
    """The id names nothing of the kind that was asked for."""


class NotAllowed(ArenaError):
    """This person may not do that."""


class WrongState(ArenaError):
    """It cannot be done now: the debate is closed, the draft has ended, the wording has changed."""


class StoreError(ArenaError):
    """The store cannot be opened, read or written."""


class NoStore(StoreError):
    """Nothing is there yet, and the caller asked for none to be made."""


class NotSignedIn(NotAllowed):
    """A visitor to the web app must first say who they are."""
