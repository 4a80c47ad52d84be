"""W11: giving a claim replies, evidence or ballots changes only what a short list allows, on the web."""

from arena.audit.comparisons.responses import expect_only_listed_changes
from arena.audit.comparisons.trees import Node
from arena.audit.findings import Examination
from arena.audit.scenes.responses import Responses
from arena.audit.scenes.writing import HOST
from arena.audit.web.client import FRAGMENT, api, route_of
from arena.audit.web.scene import Scene


def pages_of(scene: Responses) -> list[str]:
    tabs = ("", "/disputes", "/map", "/overview")
    return [*(f"/d/{scene.debate}{tab}" for tab in tabs), f"/c/{scene.first}", f"/p/{scene.poll}"]


def responses(web: Scene) -> Examination:
    seen, reader = Examination(), web.person(HOST)
    with web.script() as script:
        scene = Responses(script, HOST)
        debate, claim = scene.debate, scene.first
        tabs: tuple[str, ...] = ("claims?q=bridge", f"claims?theme={scene.themes[0].id}", "polls", "notes")
        tabs += ("themes", "projector?show=post", "projector?show=dispute", "projector?show=poll")
        views = ("debate", "outline", "disputes", "debate_map", "quantities", "themes", "notes")
        addresses = [
            *pages_of(scene),
            *(f"/d/{debate}/{tab}" for tab in tabs),
            *("/", f"/c/{scene.second}", f"/c/{claim}{FRAGMENT}", f"/c/{claim}/link", f"/c/{claim}/wordings"),
            f"/people/{debate}/{scene.claims[1].author}",
            *(api(view, debate=debate) for view in views),
            *(api("claim", claim=claim), api("poll", poll=scene.poll), api("debates")),
        ]

        def look() -> dict[str, Node]:
            web.server.fix_lots(script.draw(reverse=False))
            return {f"{route_of(each)} #{n}": reader.read(each).tree for n, each in enumerate(addresses)}

        expect_only_listed_changes(scene, look, seen)
    return seen
