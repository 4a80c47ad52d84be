"""A process that writes notes, and prints each one's id once it is committed: LOCATION HOW_MANY."""

import sys
from contextlib import closing

from arena.scaffold import open_store
from tests.scaffold.samples import add_note, add_root


def write_note(tx):
    roots = tx.members("root") or [add_root(tx)]
    return add_note(tx, roots[0].id, "words " * 2000, data={"after": tx.count("note")})


if __name__ == "__main__":
    print("ready", flush=True)
    sys.stdin.read()
    with closing(open_store(sys.argv[1])) as store:
        for _ in range(int(sys.argv[2])):
            print(store.write(write_note).id, flush=True)
