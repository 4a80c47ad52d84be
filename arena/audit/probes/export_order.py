"""N1 for files: each has one order, which is fair over many debates and which no exporter can choose."""

import re
from functools import cache

import arena
from arena.audit.findings import Examination
from arena.audit.probes.order import LISTS, READERS_AT_A_TIME, Lists, draw_readers
from arena.audit.probes.stage import Stage
from arena.audit.recorded.exports import exported
from arena.messages import N_

_MAP = re.compile(r'<div class="map">.*?</div>', re.DOTALL)
_CHOSEN = N_("whoever exports can choose the order")


def export_order(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    # One author writes first and most, and gets all the support.
    authors = {stage.prose(): by for by in ("Pat", "Pat", "Pat", "Quin", "Rae")}

    with arena.Arena(stage.db) as store:

        def say(by: str, action: str, where: str, text: str, **how: object) -> str:
            me = store.participant(by)
            draft = getattr(me, action)(where, text, **how)
            return me.confirm(draft.id, {each.id: "accept" for each in draft.propositions}).claims[0].id

        @cache
        def debate(_number: int) -> str:
            made = store.participant("Hana").ask("Which?")
            first, *_others = [say(by, "submit", made, text, position=True) for text, by in authors.items()]
            say("Quin", "add_evidence", first, "It was counted", role="supports")
            return made

        def orders(number: int) -> Lists:
            found: Lists = []
            for format_, file in exported(stage, "Hana", debate(number)).items():
                # A file may list its claims twice. Its map breaks some of them into lines.
                file = _MAP.sub("", file)
                for end, find in (("first", file.index), ("last", file.rindex)):
                    found.append((f"arena export {format_}, {end}", _by_place({find(t): t for t in authors})))
            return found

        draw_readers(orders, authors, READERS_AT_A_TIME, seen, "arena export")
        files = exported(stage, "Hana", debate(1))
    for by in ("Pat", "Sam"):
        for format_, file in exported(stage, by, debate(1)).items():
            seen.expect(LISTS, file == files[format_], _CHOSEN, f"arena export {format_}")
    return seen


def _by_place(texts: dict[int, str]) -> list[str]:
    return [text for _place, text in sorted(texts.items())]
