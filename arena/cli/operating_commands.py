"""The commands for running a server and looking after its store."""

from arena.cli.spec import Argument, Command, flag
from arena.messages import N_

COMMANDS = (
    Command(
        "serve",
        "serve",
        N_("Run the web app."),
        Argument("--port", N_("the port; else 8000, or any free one for 0"), type=int, metavar="N"),
        Argument("--host", N_("the address to listen on; else 127.0.0.1, this machine only")),
        Argument("--public-url", N_("the address to put in links and QR codes"), metavar="URL"),
        Argument(
            "--proxy",
            N_("believe the forwarded headers of this address or network; may be repeated"),
            dest="proxies",
            action="append",
            metavar="ADDRESS",
        ),
        Argument(
            "--secretary",
            N_("which one compares claims; else ARENA_SECRETARY, else rules"),
            values=("rules", "models", "off"),
        ),
        flag("--demo", N_("put the invented debates into a store that has none")),
        flag("--operator-link", N_("print a one-time link for another operator")),
    ),
    Command(
        "backup",
        "back_up",
        N_("Save the whole store to a file, even while it is in use."),
        Argument("FILE", N_("a file that does not exist yet")),
    ),
    Command(
        "restore",
        "restore_backup",
        N_("Fill a new or empty store from a backup."),
        Argument("FILE", N_("a file that “arena backup” made")),
    ),
    Command(
        "copy",
        "copy_store",
        N_("Copy the whole store into a new or empty one, of either database."),
        Argument("TO", N_("a file, or a postgresql:// address")),
    ),
    Command("verify", "verify_store", N_("Check that the record is whole. Exits as audit does.")),
)
