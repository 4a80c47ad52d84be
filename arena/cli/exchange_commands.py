"""The declarations of `import` and `export`. Like `commands`, this loads nothing heavy."""

from arena.cli.spec import Argument, Command, flag
from arena.discussion.vocabulary import Visibility
from arena.messages import later

COMMANDS = (
    Command(
        "import",
        "import_debate",
        later("Bring in a debate from Polis, Kialo, Argdown, AIF, a table, plain text or an archive."),
        Argument("PATH", later("a file, or a Polis folder or zip")),
        Argument("--question", later("the debate's question; else the file's own"), metavar="TEXT"),
        Argument("--visibility", later("who can read it in the web app; else private"), values=Visibility),
        flag("--dry-run", later("say what would happen, and write nothing")),
        flag("--again", later("make another debate of a file that you have imported before")),
        Argument(
            "--format",
            later("what the file is; else it is told from the content"),
            values=("polis", "kialo", "argdown", "aif", "archive", "table", "text", "lines"),
        ),
        Argument("--encoding", later("how the file was saved, such as gb18030 or big5"), metavar="NAME"),
        Argument("--column", later("a table's column of comments, by name or number"), metavar="COLUMN"),
        Argument(
            "--header-line", later("the line of a table's column names; 0 for none"), type=int, metavar="N"
        ),
        Argument("--agree", later("which Polis vote means agree: 1 or -1"), type=int, metavar="N"),
    ),
    Command(
        "export",
        "export_debate",
        later("Write a debate to standard output, for Arena, for other tools, or as a printable report."),
        Argument("DEBATE", later("a debate's id")),
        Argument(
            "--format",
            later("the kind of file"),
            values=("archive", "argdown", "aif", "csv", "html"),
            required=True,
        ),
    ),
)
