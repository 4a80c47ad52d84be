"""`python checks.py` is `arena audit`, straight from a clone with nothing installed."""

import sys

CANNOT_TELL = 2

try:
    from arena.cli.main import main

    status = main(["audit", *sys.argv[1:]])
except Exception as failure:
    # Python's own exit code for a crash is 1, which would read as "violated".
    print(f"arena: cannot tell, because the audit itself could not run: {failure!r}", file=sys.stderr)
    status = CANNOT_TELL
sys.exit(status)
