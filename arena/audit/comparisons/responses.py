"""N11, W11 and R4: replies, evidence and ballots change nothing but what a short list allows."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from arena.audit.comparisons.allowed import is_allowed
from arena.audit.comparisons.differences import Shape, differences, shape_of
from arena.audit.comparisons.peers import expect_peers_alike
from arena.audit.comparisons.trees import Items, Node
from arena.audit.findings import Examination
from arena.audit.scenes.responses import Responses
from arena.audit.scenes.writing import CLAIM, PERSON, SIDE, Item
from arena.messages import N_

SWAYED = N_("replies, evidence or ballots changed how something is shown")
_UNSEALED = N_("a sealed post is shown")
_COMPARED = N_("views compared")


def expect_only_listed_changes(
    scene: Responses, look: Callable[[], Mapping[str, Node]], seen: Examination
) -> None:
    """`look` gives every surface, by name, as one reader finds it now."""
    items = scene.script.items
    before, old = look(), set(items.values())
    for step in scene.steps():
        after = look()
        shaper = _Shaper(items, old, has_counts=not step.is_a_vote)
        for name, tree in after.items():
            seen.saw(_COMPARED)
            for change in differences(shaper.shape(before[name]), shaper.shape(tree)):
                if not is_allowed(change, is_first=step.is_first):
                    seen.found(SWAYED, f"{name}: {change}")
        before, old = after, set(items.values())
    sealed = scene.seal()
    for name, tree in look().items():
        seen.expect(_COMPARED, sealed not in tree.marks, _UNSEALED, name)
        # Only here has the reader voted and reacted, so that figures could reach a list.
        expect_peers_alike(items, name, tree, seen)


class _Shaper:
    """New items may arrive. A number may change only in a total, which belongs to no one claim or side."""

    def __init__(self, items: Items, old: set[Item], *, has_counts: bool) -> None:
        self._items, self._old, self._has_counts = items, old, has_counts

    def shape(self, node: Node, is_owned: bool = False) -> Shape:
        named = [each for each in map(self._items.get, node.marks) if each]
        subject = node.subject(self._items)
        if claims := {self._thread(each) for each in named if each.kind == CLAIM}:
            is_owned = len(claims) == 1
        if subject and subject.kind not in (CLAIM, PERSON):
            is_owned = subject.kind == SIDE
        # A chart gains points as ballots come, and is nothing but numbers.
        is_a_chart = node.tag == "figure" and not self._has_counts
        # A tree's bare lines depend on how many branches it has. R3 compares them.
        shown = (child for child in node.children if child.children or not child.tag.startswith("::"))
        children = [self.shape(child, is_owned) for child in shown if not is_a_chart]
        for at, (child, following) in enumerate(pairwise(children)):
            # What stands just before new items, and names none, is their heading.
            if not child.key and following.key and following.key not in self._old:
                children[at] = child._replace(optional=True)
        return shape_of(
            node,
            children,
            counts=is_owned and self._has_counts,
            key=subject,
            optional=not self._old.issuperset(named),
            drawn=True,
        )

    def _thread(self, claim: Item) -> Item:
        return self._thread(self._items[claim.parent]) if claim.parent in self._items else claim
