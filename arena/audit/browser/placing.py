"""R2: all that was served is on the screen, whole, and in the order in which it was served."""

from collections import defaultdict
from itertools import combinations

from arena.audit.comparisons.lists import CUT_SHORT, POINTERS, TEXTS, lists_in
from arena.audit.comparisons.trees import MARK, WORDS, Items, Node, of_page
from arena.audit.findings import Examination
from arena.audit.probes.order import LISTS
from arena.audit.scenes.writing import CLAIM, OPTION
from arena.audit.web.markup import parse
from arena.messages import N_

_NOT_AS_SERVED = N_("a script changed what was served")
_REORDERED = N_("the order on the screen is not the order served")
_HIDDEN = N_("someone's words are hidden")


def expect_as_served(
    where: str, served: str, page: Node, seen: Examination, *, in_order: bool = True
) -> None:
    """`served` is the whole page or a part of it."""
    parsed = parse(served)
    sent, shown = (_words(tree) for tree in (of_page((parsed.tagged("body") or [parsed])[0]), page))
    if not sent:
        raise LookupError(f"{where} served nobody's words")
    if parsed.tagged("body"):
        holds = sent == shown
    else:
        holds = "\n".join(sent) in "\n".join(shown) if in_order else set(sent) <= set(shown)
    seen.expect(LISTS, holds, _NOT_AS_SERVED, where)


def _words(tree: Node) -> list[str]:
    return [node.text for node in tree.walk() if MARK.search(node.text)]


def expect_in_reading_order(items: Items, where: str, page: Node, seen: Examination) -> None:
    """No item stands above an earlier one, or to its left. Each side may fill a column of its own."""
    for row in lists_in(page, items):
        boxes = defaultdict(list)
        for item, node in row:
            if node.box:
                boxes[item.group].append((item, *node.box[:4]))
        for peers in (each for each in boxes.values() if each[1:]):
            seen.saw(LISTS)
            for (one, left, top, right, _bottom), (other, left_2, top_2, right_2, bottom_2) in combinations(
                peers, 2
            ):
                share_a_column = left < right_2 - 1 and left_2 < right - 1
                is_above = bottom_2 <= top + 1 and top_2 < top
                is_left = abs(top - top_2) < 2 and right_2 <= left + 1 and left_2 < left
                is_in_a_later_column = right <= left_2 + 1
                if (
                    (is_above or is_left)
                    and not is_in_a_later_column
                    and (share_a_column or one.side == other.side)
                ):
                    seen.found(_REORDERED, f"{where}: {one.kind}")


def expect_readable(items: Items, where: str, page: Node, seen: Examination, *, may_be_cut: bool) -> None:
    """The words of every claim and option. A map gives every box the same few lines."""
    in_forms = {each for form in page.walk() if form.tag == "form" for each in form.walk()}
    for node in page.walk():
        marks = (mark for child in node.children for mark in WORDS.findall(child.text))
        for item in (items[mark] for mark in marks if node.tag not in (*POINTERS, "text")):
            # A form that offers claims to choose from may be folded away.
            if item.kind == CLAIM and node not in in_forms:
                seen.expect(TEXTS, node.drawn["shown"], _HIDDEN, f"{where}: {item}")
            if item.kind in (CLAIM, OPTION) and node.box and not may_be_cut:
                seen.expect(TEXTS, not node.box[4], CUT_SHORT, f"{where}: {item}")
