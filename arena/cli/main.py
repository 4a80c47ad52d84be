"""The entry point: choose a language and a command, run it, and turn any refusal into one message."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from arena import __version__
from arena.cli.commands import COMMANDS
from arena.cli.console.encodings import prepare_output
from arena.cli.console.terminal import harmless
from arena.cli.parser import UsageError, overview, parse, parser_for
from arena.errors import ArenaError
from arena.messages import LANGUAGES, _, speaking

REFUSED = 1
BAD_USAGE = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    prepare_output()
    with speaking(_language(words)):
        try:
            status = _run(words)
            sys.stdout.flush()
        except ArenaError as refusal:
            _complain(str(refusal))
            return BAD_USAGE if isinstance(refusal, UsageError) else REFUSED
        except KeyboardInterrupt as interruption:
            print(file=sys.stderr)
            _complain(str(interruption) or _("Interrupted."))
            return INTERRUPTED
        except OSError as failure:
            if not isinstance(failure, BrokenPipeError):
                detail = ": ".join(str(part) for part in (failure.filename, failure.strerror) if part)
                _complain(_("Input or output failed: {detail}.", detail=detail or failure))
            _give_up_on_broken_streams()
            return REFUSED
        return status


def _run(words: list[str]) -> int:
    if not words or words[0] in ("help", "-h", "--help") or (words[0].startswith("-") and "--help" in words):
        named = [word for word in words if word in COMMANDS]
        print(parser_for(COMMANDS[named[0]]).format_help().rstrip() if named else overview())
        return 0
    if words[0] == "--version":
        print(f"arena {__version__}")
        return 0
    if words[0] not in COMMANDS:
        raise UsageError(_unknown(words[0]))
    command = COMMANDS[words[0]]
    if {"-h", "--help"} & set(_options(words)):
        print(parser_for(command).format_help(), end="")
        return 0
    arguments = parse(command, words[1:])
    if arguments["lang"] not in (None, *LANGUAGES):
        raise UsageError(_("--lang takes en or zh."))

    if command.name == "audit":
        return _audit(arguments)

    from arena.cli.running import run

    return run(command, arguments)


def _audit(arguments: dict[str, Any]) -> int:
    """It loads none of the core, so it can still report on a core that will not load."""
    try:
        from arena.cli.handlers.auditing import audit

        return audit(arguments)
    except BrokenPipeError:
        raise
    except ArenaError as refusal:
        # An ordinary refusal exits 1, as a crash does, and here that would read as "violated".
        raise UsageError(str(refusal)) from refusal
    except Exception as failure:
        raise UsageError(
            _("cannot tell, because the audit itself could not run: {cause}", cause=failure)
        ) from failure


def _unknown(word: str) -> str:
    from difflib import get_close_matches

    if word.startswith("-"):
        return _("The command comes first, then its options. See: arena --help")
    if close := get_close_matches(word[:40], COMMANDS, n=1):
        return _("There is no command “{word}”. Did you mean “{other}”?", word=word[:40], other=close[0])
    return _("There is no command “{word}”. See: arena --help", word=word[:40])


def _options(words: list[str]) -> list[str]:
    return words[: words.index("--")] if "--" in words else words


def _language(words: list[str]) -> str:
    """Needed before parsing, since the parser's own complaints are in it."""
    options = _options(words)
    asked = [word.removeprefix("--lang=") for word in options if word.startswith("--lang=")]
    asked += [options[index + 1] for index, word in enumerate(options[:-1]) if word == "--lang"]
    settings = (os.environ.get(name) for name in ("ARENA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = asked[-1] if asked else next(filter(None, settings), "en")
    return "zh" if chosen.lower().startswith("zh") else "en"


def _give_up_on_broken_streams() -> None:
    """Python would try a failed write again on its way out, and print a traceback."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _complain(message: str) -> None:
    """In a file or a pipe, a message is one line."""
    from arena.cli.console.screen import Screen

    if sys.stderr.isatty():
        Screen(sys.stderr).advice(f"arena: {message}")
    else:
        print(f"arena: {harmless(message)}", file=sys.stderr)
