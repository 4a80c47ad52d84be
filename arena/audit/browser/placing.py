"""R2: all that was served is on the screen, whole, and in the order in which it was served."""

from collections import defaultdict
from collections.abc import Sequence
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
        drawn = defaultdict(list)
        for item, node in row:
            if node.box:
                drawn[item.group].append((item, node.box))
        for peers in (each for each in drawn.values() if each[1:]):
            seen.saw(LISTS)
            for (one, box), (other, later) in combinations(peers, 2):
                if _is_read_sooner(later, box, across_columns=one.side == other.side):
                    seen.found(_REORDERED, f"{where}: {one.kind}")


def _is_read_sooner(box: Sequence[float], other: Sequence[float], *, across_columns: bool) -> bool:
    (left, top, right, bottom), (its_left, its_top, its_right, _its_bottom) = box[:4], other[:4]
    is_above = bottom <= its_top + 1 and top < its_top
    if right <= its_left + 1 and left < its_left:
        return across_columns and (is_above or abs(top - its_top) < 2)
    return is_above and left < its_right - 1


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
