"""The commands for running a server and looking after its store."""

from arena.cli.spec import Argument, Command, flag
from arena.messages import later

COMMANDS = (
    Command(
        "serve",
        "serve",
        later("Run the web app."),
        Argument("--port", later("the port; else 8000, or any free one for 0"), type=int, metavar="N"),
        Argument("--host", later("the address to listen on; else 127.0.0.1, this machine only")),
        Argument("--public-url", later("the address to put in links and QR codes"), metavar="URL"),
        Argument(
            "--proxy",
            later("believe the forwarded headers of this address or network; may be repeated"),
            dest="proxies",
            action="append",
            metavar="ADDRESS",
        ),
        Argument(
            "--secretary",
            later("which one compares claims; else ARENA_SECRETARY, else rules"),
            values=("rules", "models", "off"),
        ),
        flag("--demo", later("put the invented debates into a store that has none")),
        flag("--operator-link", later("print a one-time link for another operator")),
    ),
    Command(
        "backup",
        "back_up",
        later("Save the whole store to a file, even while it is in use."),
        Argument("FILE", later("a file that does not exist yet")),
    ),
    Command(
        "restore",
        "restore_backup",
        later("Fill a new or empty store from a backup."),
        Argument("FILE", later("a file that “arena backup” made")),
    ),
    Command(
        "copy",
        "copy_store",
        later("Copy the whole store into a new or empty one, of either database."),
        Argument("TO", later("a file, or a postgresql:// address")),
    ),
    Command("verify", "verify_store", later("Check that the record is whole. Exits as audit does.")),
)
