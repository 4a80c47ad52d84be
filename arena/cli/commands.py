"""Every command, in the groups that the help shows: those of the operations, and those written here."""

from arena.cli.spec import Argument, Command, flag, generated_groups
from arena.core.vocabulary import SECRETARIES
from arena.messages import LANGUAGES, N_

COMMON = (
    Argument("--db", N_("the store; else ARENA_DB, else arena.db"), metavar="PATH"),
    Argument("--as", N_("who is acting; else ARENA_AS, else the login name"), dest="as_", metavar="NAME"),
    Argument("--lang", N_("the language of messages; else ARENA_LANG, else the system's"), values=LANGUAGES),
    flag("--json", N_("print one JSON document; prompts go to standard error")),
)

_WORK = Command(
    "secretary",
    "secretary",
    N_("Compare and group every debate's claims, and go on as new ones arrive."),
    Argument("--secretary", N_("which one; else ARENA_SECRETARY, else rules"), values=SECRETARIES),
    flag("--once", N_("stop when nothing is left waiting")),
)
_SHOW = Command(
    "show",
    "show",
    N_("Show one thing in full."),
    Argument("ID", N_("a claim, relation, poll, debate or draft of yours"), dest="thing"),
)

_ENCODING = Argument("--encoding", N_("the encoding of those lines; else it is told from the content"))
_SECRETARY = Argument("--secretary", N_("which secretary to use"), values=SECRETARIES)
_TOOLS = (
    Command("demo", "demo", N_("Build an invented debate to look around in.")),
    Command(
        "split",
        "split",
        N_("Show how the secretary splits a text, storing nothing."),
        Argument(
            "TEXT", N_("your words, or - to read them from standard input"), nargs="?", may_be_stdin=True
        ),
        flag("--jsonl", N_("read lines of JSON with an id and a text from standard input")),
        _ENCODING,
        _SECRETARY,
    ),
    Command(
        "compare",
        "compare",
        N_("Show whether the secretary finds that two texts conflict or say the same, storing nothing."),
        Argument("A", N_("one text"), nargs="?"),
        Argument("B", N_("the other text"), nargs="?"),
        flag("--jsonl", N_("read lines of JSON with an id, an a and a b from standard input")),
        _ENCODING,
        _SECRETARY,
    ),
    Command(
        "group",
        "group",
        N_("Show how the secretary groups texts into themes, storing nothing."),
        flag(
            "--jsonl",
            N_("read lines of JSON with an id, a text and perhaps a person's theme from standard input"),
        ),
        Argument("--question", N_("the question that the texts answer"), metavar="TEXT"),
        _ENCODING,
        _SECRETARY,
    ),
)

_CHECKING = (
    Command(
        "audit",
        "audit",
        N_("Check that nothing judges. Exits 0 (holds), 1 (violated) or 2 (cannot tell)."),
        Argument("CHECK", N_("run only these, such as B1 or N4"), dest="checks", nargs="*"),
        Argument("--seed", N_("generate the debates of an earlier run again"), type=int, metavar="N"),
        flag("--web", N_("also examine the running web app, as checks W1 onward")),
        flag("--browser", N_("also examine what a real browser draws, as checks R1 onward")),
        Argument("--secretary", N_("which one compares claims; else rules"), values=SECRETARIES),
        flag("--record", N_("keep the result in the store, for the web app to show")),
    ),
    Command(
        "stress",
        "stress",
        N_("Race real processes on a scratch store. Exits as audit does."),
        Argument("--processes", N_("how many workers; else 8"), type=int, metavar="N"),
        Argument("--rounds", N_("how often each race is played; else 12"), type=int, metavar="N"),
    ),
    Command(
        "samples",
        "samples",
        N_("Share your confirmed cuts as samples, stop sharing, or export what is shared."),
        Argument("ACTION", N_("what to do"), values=("allow", "deny", "export")),
        Argument("--output", N_("save the export in this file"), metavar="FILE"),
    ),
    Command(
        "evaluate",
        "evaluate",
        N_("Compare the secretary's cuts or findings with labelled samples."),
        Argument("FILE", N_("a file of samples, - for standard input, or the word shipped")),
        Argument("--labelled-by", N_("who labelled the lines that do not say"), values=("human", "model")),
        _ENCODING,
        _SECRETARY,
    ),
)

_OPERATING = (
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
            values=(*SECRETARIES, "off"),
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
    Command("rebuild", "rebuild", N_("Work the derived counts out again from the record.")),
)

GROUPS = generated_groups()
GROUPS["The machine's suggestions"].append(_WORK)
GROUPS["Reading"].append(_SHOW)
GROUPS |= {N_("Trying it out"): [*_TOOLS], N_("Operating"): [*_OPERATING], N_("Checking Arena"): [*_CHECKING]}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
