"""The declarations of `import` and `export`. Like `commands`, this loads nothing heavy."""

from arena.cli.spec import Argument, Command, flag
from arena.core.vocabulary import Visibility
from arena.messages import N_

COMMANDS = (
    Command(
        "import",
        "import_debate",
        N_("Bring in a debate from Polis, Kialo, Argdown, AIF, a table, plain text or an archive."),
        Argument("PATH", N_("a file, or a Polis folder or zip")),
        Argument("--question", N_("the debate's question; else the file's own"), metavar="TEXT"),
        Argument("--visibility", N_("who can read it in the web app; else private"), values=Visibility),
        flag("--dry-run", N_("say what would happen, and write nothing")),
        flag("--again", N_("make another debate of a file that you have imported before")),
        Argument(
            "--format",
            N_("what the file is; else it is told from the content"),
            values=("polis", "kialo", "argdown", "aif", "archive", "table", "text", "lines"),
        ),
        Argument("--encoding", N_("how the file was saved, such as gb18030 or big5"), metavar="NAME"),
        Argument("--column", N_("a table's column of comments, by name or number"), metavar="COLUMN"),
        Argument(
            "--header-line", N_("the line of a table's column names; 0 for none"), type=int, metavar="N"
        ),
        Argument("--agree", N_("which Polis vote means agree: 1 or -1"), type=int, metavar="N"),
    ),
    Command(
        "export",
        "export_debate",
        N_("Write a debate to standard output, for Arena, for other tools, or as a printable report."),
        Argument("DEBATE", N_("a debate's id")),
        Argument(
            "--format",
            N_("the kind of file"),
            values=("archive", "argdown", "aif", "csv", "html"),
            required=True,
        ),
    ),
)
