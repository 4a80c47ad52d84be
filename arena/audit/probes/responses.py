"""N11: giving a claim replies, evidence or ballots changes only what a short list allows."""

import arena
from arena.audit.comparisons.responses import expect_only_listed_changes
from arena.audit.comparisons.trees import Node, of_export, of_json, of_text
from arena.audit.findings import Examination
from arena.audit.probes.stage import Stage
from arena.audit.recorded.exports import exported
from arena.audit.scenes import lots
from arena.audit.scenes.responses import Responses
from arena.audit.scenes.writing import Script

_READER = "Sam"


def responses(seed: int) -> Examination:
    stage, seen = Stage(seed), Examination()
    with arena.Arena(stage.db) as store:
        script = Script(store)
        scene = Responses(script, _READER)
        debate, claim = scene.debate, scene.first
        readings = [
            *(
                (command, debate)
                for command in ("view", "outline", "disputes", "quantities", "themes", "notes")
            ),
            *(("show", thing) for thing in (claim, scene.second, scene.poll, debate)),
            *(("search", debate, "bridge"), ("debates",), ("results", scene.poll)),
            *(("history", claim), ("reactions", claim)),
        ]

        def look() -> dict[str, Node]:
            lots.fix(script.draw(reverse=False))
            shown = {}
            for number, words in enumerate(readings):
                shown[f"arena {words[0]} #{number}"] = of_json(stage.do(_READER, *words))
                shown[f"arena {words[0]} #{number}, as text"] = of_text(stage.on_a_terminal(_READER, *words))
            for format_, file in exported(stage, _READER, debate).items():
                shown[f"arena export {format_}"] = of_export(format_, file)
            return shown

        expect_only_listed_changes(scene, look, seen)
    return seen
