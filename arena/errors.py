"""Every refusal that Arena makes. A refused action has written nothing."""


class ArenaError(Exception):
    """A refusal. Its message names the cause, in the caller's language."""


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
