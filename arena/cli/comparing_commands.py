"""The command that compares two texts."""

from arena.cli.spec import Argument, Command, flag
from arena.messages import N_

COMMANDS = (
    Command(
        "compare",
        "compare",
        N_("Show whether the secretary finds that two texts conflict or say the same, storing nothing."),
        Argument("A", N_("one text"), nargs="?"),
        Argument("B", N_("the other text"), nargs="?"),
        flag("--jsonl", N_("read lines of JSON with an id, an a and a b from standard input")),
        Argument("--encoding", N_("the encoding of those lines; else UTF-8, or as a byte-order mark says")),
        Argument("--secretary", N_("which secretary to use"), values=("rules", "models")),
    ),
)
