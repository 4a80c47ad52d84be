"""W12: in a large debate, every list and pick on the web follows the lot alone, once, whole and alike."""

import re
from functools import partial

from arena.audit.comparisons.lists import Listing
from arena.audit.comparisons.trees import WORDS, Node, of_page
from arena.audit.findings import Examination
from arena.audit.probes.crowd import cursors_in, expect_fair, following
from arena.audit.probes.order import LISTS, UNFAIR
from arena.audit.scenes.crowd import SEARCHED, Crowd
from arena.audit.scenes.writing import CLAIM, HOST, SHORT
from arena.audit.transcript import unordered
from arena.audit.web.client import FRAGMENT, Client, api, route_of
from arena.audit.web.markup import parse
from arena.audit.web.scene import Scene
from arena.audit.web.surfaces import OPENAPI, readable

Surfaces = dict[str, list[Listing]]

_LEADS_ON = re.compile(r"[?&]\w*after=")
_SPOKEN = re.compile(r"(?:Plot|Writer)\d{4}")


def crowd(web: Scene) -> Examination:
    seen, host = Examination(), web.person(HOST)
    # Reading a claim changes what is unseen, so that has a reader of its own.
    reader, newcomer = web.person("Sam"), web.person("Tess")
    with web.script() as script:
        scene = Crowd(script, web.stage)
    draft = reader.do("submit", debate=scene.debate, text=f"It is {SEARCHED} {SHORT}")["id"]
    visits = {
        newcomer: _picks(scene),
        reader: _pages(scene, draft) | _views(scene, draft),
        host: _for_hosts(scene),
    }
    routes = {route_of(address).removesuffix(FRAGMENT) for each in visits.values() for address in each}
    seen.blind_spots += unordered("W12", readable(reader.read(OPENAPI).json), routes)
    for reverse in (False, True):
        web.server.fix_lots(script.draw(reverse=reverse))
        for person, surfaces in visits.items():
            for address, listings in surfaces.items():
                goes_on = any(not each.cut for each in listings)
                pages = list(following(partial(_read, person, address, goes_on)))
                expect_fair(script, route_of(address), pages, listings, seen)
    _digests(web, scene, seen)
    return seen


def _digests(web: Scene, scene: Crowd, seen: Examination) -> None:
    """As they are really sent: the host's for its inbox, and a newcomer's for the posts."""
    script, host, member = scene.script, web.person(HOST), web.person("Uma")
    host.do("make_join_code", debate=scene.debate)
    member.do("accept_invitation", code=host.view("invitations", debate=scene.debate)["join_code"]["code"])
    debates = {scene.debate, *(each.id for each in scene.subtopics)}
    claims = {each for each in script.items.values() if each.kind == CLAIM}
    listings = {
        "inbox": Listing([*scene.replies, *scene.open_polls], cut=True),
        "unseen": Listing([each for each in claims if scene.thread_of(each).parent in debates], cut=True),
    }
    for person in (host, member):
        web.give_address(person)
    for reverse in (False, True):
        web.server.fix_lots(script.draw(reverse=reverse))
        for (name, listing), mail in zip(listings.items(), web.digests(host, member), strict=True):
            where, page = f"digest #{name}", parse(mail.html)
            section = next(each for each in page.having("id") if each["id"] == name)
            expect_fair(script, where, [of_page(section)], [listing], seen)
            (body,) = page.tagged("body")
            is_same = _SPOKEN.findall(body.text) == _SPOKEN.findall(mail.text) and not WORDS.search(
                mail.subject
            )
            seen.expect(LISTS, is_same, UNFAIR, f"{where}, as text")


def _read(reader: Client, address: str, goes_on: bool, cursor: str) -> tuple[Node, list[str]]:
    """A page's cursor is the address that it links to, asked for as the first was."""
    if cursor and not cursor.startswith("/"):
        cursor = f"{address}{'&' if '?' in address else '?'}after={cursor}"
    received = reader.read(cursor or address)
    if received.is_json:
        return received.tree, cursors_in(received.json) * goes_on
    links = (each["href"].partition("#")[0] for each in received.page.having("href"))
    is_fragment = address.endswith(FRAGMENT)
    # Other links may carry the cursor along, as the way back from signing in does.
    return received.tree, [
        link + FRAGMENT * is_fragment for link in links if goes_on and _LEADS_ON.search(link)
    ]


def _picks(scene: Crowd) -> Surfaces:
    claims = {each for each in scene.script.items.values() if each.kind == CLAIM}
    everything = [
        Listing([each for each in claims if scene.thread_of(each).parent == scene.debate], cut=True)
    ]
    return {f"/d/{scene.debate}/unseen": everything, api("unseen", debate=scene.debate): everything}


def _pages(scene: Crowd, draft: str) -> Surfaces:
    at, hub, theme = f"/d/{scene.debate}", scene.hub.id, scene.themes[0].id
    in_columns, replies = Listing(scene.posts, by=("side",)), Listing(scene.replies)
    unanswered = [post for post in scene.posts if post not in scene.answered]
    in_theme = [post for post in scene.posts if post.theme == theme]
    searched = SEARCHED.replace(" ", "+")
    return {
        "/": [Listing(scene.debates)],
        at: [
            in_columns,
            Listing(scene.themes),
            Listing(scene.subtopics),
            Listing(scene.open_polls, cut=True),
        ],
        f"{at}?theme={theme}": [Listing(in_theme, True, ("side",))],
        f"{at}/claims{FRAGMENT}": [in_columns],
        f"{at}/claims?q={searched}": [Listing(scene.posts)],
        f"{at}/claims?only=unanswered": [Listing(unanswered)],
        f"{at}/claims?only=divided": [Listing(scene.divided)],
        f"{at}/claims?under={hub}{FRAGMENT}": [replies],
        f"{at}/arrivals?since={scene.cursor}{FRAGMENT}": [Listing(scene.replies, cut=True)],
        f"{at}/map": [in_columns, Listing(scene.replies, True, ("parent",))],
        f"{at}/map?under={hub}": [replies],
        f"{at}/disputes": [Listing(scene.disputed)],
        f"{at}/overview": [Listing(scene.positions), Listing(scene.polls)],
        f"{at}/polls": [Listing(scene.polls)],
        f"{at}/themes": [Listing(scene.themes)],
        f"{at}/notes": [Listing(scene.quoted)],
        f"/c/{hub}": [replies, Listing(scene.objections)],
        f"/c/{hub}{FRAGMENT}": [Listing(scene.replies, cut=True)],
        f"/c/{hub}/link": [Listing(scene.posts[1:])],
        f"/c/{scene.evidence[0].id}": [Listing(scene.examinations)],
        f"/c/{scene.reworded.id}/wordings": [Listing(scene.proposals)],
        f"/r/{scene.relation}": [Listing(scene.doubts)],
        f"/subtopic/{hub}": [Listing(scene.objections, cut=True)],
        f"/draft/{draft}": [Listing(scene.posts, cut=True)],
        f"/p/{scene.poll.id}": [Listing(scene.options), Listing(scene.named)],
        f"/p/{scene.open_polls[0].id}": [Listing(scene.open_options)],
        f"/d/{scene.compared}/findings": [Listing(scene.findings)],
        f"/d/{scene.compared}/overview": [Listing(scene.people)],
        f"/d/{scene.in_a_round}": [Listing(scene.around_a_round)],
        f"/p/{scene.again}": [Listing(scene.asked_twice)],
        f"/d/{scene.elsewhere}": [Listing(scene.imported)],
    }


def _views(scene: Crowd, draft: str) -> Surfaces:
    debate, hub, posts = scene.debate, scene.hub.id, Listing(scene.posts)
    of_the_debate = {
        "outline": [posts],
        "debate_map": [posts],
        "debate": [Listing(scene.subtopics), Listing(scene.sides)],
        "disputes": [Listing(scene.disputed)],
        "quantities": [Listing(scene.positions), Listing(scene.polls)],
        "polls": [Listing(scene.polls)],
        "themes": [Listing(scene.themes)],
        "notes": [Listing(scene.quoted)],
    }
    return {
        **{api(view, debate=debate): listings for view, listings in of_the_debate.items()},
        **{api(view, poll=scene.poll.id): [Listing(scene.options)] for view in ("poll", "results", "chart")},
        api("named_ballots", poll=scene.poll.id): [Listing(scene.named)],
        api("relation", relation=scene.relation, limit=20): [Listing(scene.doubts)],
        api("debates"): [Listing(scene.debates)],
        api("search", debate=debate, words=SEARCHED): [posts],
        api("arrivals", debate=debate, since=scene.cursor): [Listing(scene.replies, cut=True)],
        api("claim", claim=hub, limit=20): [Listing(scene.objections)],
        api("history", claim=scene.reworded.id): [Listing(scene.proposals)],
        api("suggest_subtopic", dispute=hub, objections=5): [Listing(scene.objections, cut=True)],
        api("similar", draft=draft): [Listing(scene.posts, cut=True)],
        api("findings", debate=scene.compared): [Listing(scene.findings)],
    }


def _for_hosts(scene: Crowd) -> Surfaces:
    at, theme = f"/d/{scene.debate}", scene.themes[0].id
    return {
        f"{at}/projector?show=post": [Listing(scene.posts, True, ("side",))],
        f"{at}/projector?show=dispute": [
            Listing(scene.disputed, True),
            Listing(scene.objections, True, ("parent",)),
        ],
        f"{at}/projector?show=poll": [Listing(scene.polls, cut=True)],
        f"{at}/themes?split={theme}": [Listing([post for post in scene.posts if post.theme == theme])],
        f"/g/{scene.group}": [Listing(scene.in_group)],
        api("group", group=scene.group): [Listing(scene.in_group)],
        f"/people/{scene.of_one}/{scene.by_one[0].author}": [Listing(scene.by_one)],
        api("inbox"): [Listing(scene.replies)],
    }
