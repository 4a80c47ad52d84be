"""Hypothesis strategies that damage files."""

import json
import re
from copy import deepcopy
from functools import partial

from hypothesis import strategies as st

OUTLINE_TOKENS = [
    *"\n\r\t \0\\\"'[]<>{}()#@*_-+:.,=/|1²中\u2028\u3000\ufeff",
    *("\n\n", "1.", "1.1. ", "\n1.2. Pro: ", "Con:", "\n2. ", "-> See 1.1.", "\nSources:\n[1] ", "Question:"),
    *("(Impact: 3)", "\n  + ", "\n    -> ", "\n  >< ", "\n  <_ ", "\n  _> ", "[A]", "<A>", "]: ", "\n(1) "),
    *("\n----\n", "--", "===\n", "/*", "*/", "<!--", "-->", "//", "://", "{uses: [1, 9]}", "{a:", "#("),
    *("@include(", "\n# ", "\n* ", ":br:", '{"arena": ', "\\ud800", "null", "1e999", "[]", "{}"),
]
TABLE_TOKENS = [
    *'\n\r",;\t| \0\x1a\x1f\ufeff\u2028²٣{[',
    *("\r\n", "\n\n", '""', "sep=;\n", "sep=\n", "9" * 30, "9" * 5_000, '{"ImportId"'),
    *"-1 1.5E+12 1,4E+12 1e999 nan 1_0 comment comment-id voter-id vote topic, name <html {0}".split(),
]
JSON_TOKENS = ["[" * 5_000, '"', "\\"]
_VALUES = [
    *(None, True, False, 0, 1, -1, 10**11, 10**30, 1.5, [], {}, {"text": "Hi"}),
    *("", " ", "\0", "\ud800", "\x1f", "x" * 30_000),
    *"1 2 I RA CA L YA C1 R1 concealed erased taken assumes none_of_these agree evidence".split(),
]
_WORD = re.compile(r'"[^"\n]*"|\w+')
_LONGEST = 200_000


def rarely(strategy, usual=None, one_in=10):
    return st.sampled_from(range(one_in)).flatmap(lambda lot: strategy if lot == 1 else st.just(usual))


def _pick(draw, choices):
    # Making a `sampled_from` for each choice would take longer than the parsers do.
    return choices[draw(st.integers(0, len(choices) - 1))]


@st.composite
def damaged_text(draw, text, tokens):
    pick = partial(_pick, draw)

    for _edit in range(pick([1, 1, 2, 4, 12])):
        start = draw(st.integers(0, len(text)))
        end, words = start + pick([0, 0, 1, 3, 40]), list(_WORD.finditer(text))
        match pick(["token", "token", "word", "word", "slice", "line"]):
            case "word" if words:
                start, end = pick(words).span()
                new = pick([pick(words)[0]] * 3 + [json.dumps(pick(_VALUES))])
            case "slice":
                new = text[draw(st.integers(0, len(text))) :][: pick([0, 3, 20, 200])]
            case "line":
                start, end = pick(list(re.finditer(".*\n?", text))).span()
                new = pick(["", "  "]) + pick(["", *text.splitlines(True)]) + pick(["", text[start:end]])
            case _:
                # A long run of one token is what shows a pattern that is slower than linear.
                new = pick([*tokens, text[start:end]]) * pick([1] * 50 + [20_000] + [1] * 50)
        text = (text[:start] + new[:150_000] + text[end:])[:_LONGEST]
    return text


@st.composite
def damaged_bytes(draw, data):
    for new in draw(st.lists(st.sampled_from([b"\xff" * 4, b"\0" * 4]) | st.binary(max_size=4), max_size=3)):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + new + draw(rarely(st.just(b""), data[start + len(new) :]))
    return data


@st.composite
def damaged_json(draw, text):
    """Mostly by putting one part's value in the place of another, which gets past the type checks."""
    document, pick = json.loads(text), partial(_pick, draw)
    for _edit in range(pick([1, 1, 2, 4])):
        if not (places := list(_places(document))):
            break
        holder, key = pick(places)
        ids = [h[k] for h, k in places if k in ("id", "nodeID")]
        same_field = [h[k] for h, k in places if k == key]
        match pick([same_field, same_field, ids or _VALUES, _VALUES, "delete", "repeat"]):
            case "repeat" if isinstance(holder, list):
                holder.insert(draw(st.integers(0, len(holder))), deepcopy(holder[key]))
            case "delete" | "repeat":
                del holder[key]
            case values:
                holder[key] = deepcopy(pick(values))
    return json.dumps(document, indent=1)


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
