"""Write the secretary's list of opposite adjectives from WordNet 3.0: python -m tools.antonyms FOLDER

Debian's `wordnet-base` has that folder, as /usr/share/wordnet.
"""

import re
import sys
from pathlib import Path

TARGET = Path(__file__).resolve().parent.parent / "arena/secretary/lexicon/antonyms.txt"


def main(folder: str) -> None:
    lines = Path(folder, "data.adj").read_text("latin-1").splitlines()
    licence = [line[4:].strip() for line in lines if line.startswith("  ")]
    words, pointers = {}, []
    for fields in (line.split(" | ")[0].split() for line in lines if not line.startswith("  ")):
        end = 4 + 2 * int(fields[3], 16)
        words[fields[0]] = [re.sub(r"\(.*", "", word) for word in fields[4:end:2]]
        pointers += [(fields[0], *fields[at : at + 4]) for at in range(end + 1, len(fields), 4)]
    pairs = {
        tuple(sorted((words[source][int(places[:2], 16) - 1], words[target][int(places[2:], 16) - 1])))
        for source, symbol, target, _part, places in pointers
        if symbol == "!"
    }
    listed = sorted(" ".join(pair) for pair in pairs if all(re.fullmatch("[a-z]+", word) for word in pair))
    TARGET.write_text("\n".join([*(f"# {line}".strip() for line in licence), *listed, ""]), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
