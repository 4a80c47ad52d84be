"""The command that compares two texts."""

from arena.cli.spec import Argument, Command, flag
from arena.messages import later

COMMANDS = (
    Command(
        "compare",
        "compare",
        later("Show whether the secretary finds that two texts conflict or say the same, storing nothing."),
        Argument("A", later("one text"), nargs="?"),
        Argument("B", later("the other text"), nargs="?"),
        flag("--jsonl", later("read lines of JSON with an id, an a and a b from standard input")),
        Argument(
            "--encoding", later("the encoding of those lines; else UTF-8, or as a byte-order mark says")
        ),
        Argument("--secretary", later("which secretary to use"), values=("rules", "models")),
    ),
)
