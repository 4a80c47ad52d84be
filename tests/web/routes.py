"""Every route, who may use it, and a request that is good if they may. `{name}` is a thing in the town."""

from typing import NamedTuple

from tests.web.clients import PASSWORD
from tests.web.town import MARKUP, ROLES, named


def readers(place):
    return set(ROLES) - ({"nobody", "stranger", "removed"} if "private" in place else set())


def anyone(_place):
    return set(ROLES)


def anyone_named(_place):
    return set(ROLES) - {"nobody"}


def anyone_not_removed(_place):
    return set(ROLES) - {"removed"}


def named_readers(place):
    return readers(place) - {"nobody"}


def would_be_participants(place):
    return participants(place) | (readers(place) & {"nobody"})


def participants(place):
    """Reading a private debate as the operator is no invitation to it."""
    return reporters(place) - (set() if "stranger" in readers(place) else {"operator"})


def reporters(place):
    return readers(place) - {"nobody", "removed"}


def all_but_the_author(place):
    return participants(place) - {"author"}


def the_author(_place):
    return {"author"}


def both_authors(_place):
    return {"author", "member"}


def author_and_hosts(place):
    return hosts(place) | {"author"}


def head_hosts(_place):
    return {"host"}


def hosts(place):
    return {"host", "subtopic host"} if "subtopic" in place else {"host"}


def the_operator(_place):
    return {"operator"}


class Rule(NamedTuple):
    """`status` is what those who may get, where that is not plain success."""

    who: object
    given: dict
    status: int | None = None


def rule(who, /, *things, answer=None, **given):
    return Rule(who, {thing: f"{{{thing}}}" for thing in things} | given, answer)


TEXT = "Some new words"
ON_CLAIM = {"target": "{claim}", "text": TEXT}

PAGES = {
    "/": rule(anyone),
    "/healthz": rule(anyone),
    "/readyz": rule(anyone),
    "/import": rule(anyone_named),
    "/import/progress": rule(anyone_named),
    "/openapi.json": rule(anyone),
    "/static/arena.css": rule(anyone),
    "/no-judge": rule(anyone),
    "/sign-in": rule(anyone, back="/"),
    "/sign-up": rule(anyone, back="/"),
    "/join": rule(anyone, "code"),
    "/reset/{secret}": rule(anyone, secret="{reset}"),
    "/operator/{secret}": rule(anyone, secret="{operator_link}"),
    "/reset": rule(anyone),
    "/mail/confirm/{secret}": rule(anyone, secret="{mail_link}"),
    "/mail/stop/{secret}": rule(anyone, secret="{stop_link}"),
    "/new": rule(anyone_named),
    "/inbox": rule(anyone_named),
    "/account": rule(anyone_named),
    "/account/data": rule(anyone_named),
    "/account/written": rule(anyone_named),
    "/people/{circle}/posts.csv": rule(head_hosts, circle="{debate}"),
    "/people/{circle}/{person}": rule(head_hosts, "person", circle="{debate}"),
    "/operator": rule(the_operator),
    "/operator/texts/{thing}": rule(the_operator, thing="{debate}"),
    "/samples.jsonl": rule(the_operator, answer=404),
    "/d/{debate}": rule(readers, "debate"),
    "/d/{debate}/claims": rule(readers, "debate", only="new"),
    "/d/{debate}/arrivals": rule(readers, "debate", "since"),
    "/d/{debate}/unseen": rule(readers, "debate"),
    "/d/{debate}/themes": rule(readers, "debate", split="{theme}"),
    "/d/{debate}/notes": rule(readers, "debate", quote="{claim}"),
    "/d/{debate}/brief": rule(readers, "debate"),
    "/d/{debate}/map": rule(readers, "debate"),
    "/d/{debate}/disputes": rule(readers, "debate"),
    "/d/{debate}/findings": rule(readers, "debate", kind="same"),
    "/d/{debate}/export": rule(readers, "debate", format="html"),
    "/d/{debate}/overview": rule(readers, "debate"),
    "/d/{debate}/log": rule(readers, "debate"),
    "/d/{debate}/wordings": rule(readers, "debate"),
    "/d/{debate}/polls": rule(readers, "debate"),
    "/d/{debate}/live": rule(readers, "debate"),
    "/d/{debate}/host": rule(hosts, "debate"),
    "/d/{debate}/invitations": rule(head_hosts, "debate"),
    "/slip/{invitation}": rule(head_hosts, "invitation"),
    "/g/{group}": rule(readers, "group"),
    "/g/{group}/new": rule(head_hosts, "group"),
    "/g/{group}/invitations": rule(head_hosts, "group"),
    "/d/{debate}/projector": rule(head_hosts, "debate"),
    "/c/{claim}": rule(readers, "claim"),
    "/c/{claim}/wordings": rule(readers, "claim"),
    "/c/{claim}/link": rule(named_readers, "claim"),
    "/r/{relation}": rule(readers, "relation"),
    "/subtopic/{dispute}": rule(would_be_participants, dispute="{claim}"),
    "/draft/{draft}": rule(the_author, "draft"),
    "/p/{poll}": rule(readers, "poll"),
}

VIEWS = {
    **dict.fromkeys(("debates", "drafts", "observe", "feed", "groups"), rule(anyone)),
    "inbox": rule(anyone, everything=True, news=True),
    **dict.fromkeys(("account", "my_data", "mail"), rule(anyone_named)),
    **dict.fromkeys(
        "debate whole_debate outline disputes quantities notices unseen polls debate_map standing".split(),
        rule(readers, "debate"),
    ),
    **dict.fromkeys(("themes", "notes"), rule(readers, "debate")),
    **dict.fromkeys(("claim", "history", "reactions"), rule(readers, "claim")),
    **dict.fromkeys(("poll", "results", "chart"), rule(readers, "poll")),
    **dict.fromkeys(("invitations", "attendance", "reports"), rule(head_hosts, "debate")),
    "named_ballots": rule(readers, poll="{named_poll}"),
    "sealed_posts": rule(readers, "debate"),
    "findings": rule(readers, "debate", kind="conflict", about="{claim}"),
    "export_debate": rule(readers, "debate", format="archive"),
    "export_posts": rule(head_hosts, circle="{debate}"),
    "search": rule(readers, "debate", words="tag"),
    "arrivals": rule(readers, "debate", "since"),
    "relation": rule(readers, "relation"),
    "diff": rule(readers, "claim", "first", "second"),
    **dict.fromkeys(("draft", "similar"), rule(the_author, "draft")),
    "suggest_subtopic": rule(would_be_participants, dispute="{claim}"),
    "author_samples": rule(the_operator),
    "group": rule(readers, "group"),
    **dict.fromkeys(("policy", "operators", "outbox"), rule(the_operator)),
    "welcome": rule(anyone, "code"),
    "split": rule(anyone, text=TEXT),
}

# Each is both a form and a call of the API.
ACTIONS = {
    "sign_up": rule(anyone, name="Newcomer", password=PASSWORD),
    "sign_in": rule(anyone, name=named("member"), password=PASSWORD),
    "accept_invitation": rule(anyone_not_removed, "code", name="Newcomer"),
    "reset_password": rule(anyone, secret="{reset}", password=PASSWORD),
    "become_operator": rule(anyone, secret="{operator_link}", name="Newcomer", password=PASSWORD),
    "ask": rule(anyone_named, question=TEXT, visibility="link"),
    "make_group": rule(anyone_named, name=TEXT),
    "rename_group": rule(head_hosts, "group", name=TEXT),
    "copy_debate": rule(head_hosts, "debate"),
    "remove_host": rule(head_hosts, "debate", name=named("co-host")),
    "hide_name": rule(head_hosts, "debate", name=named("member"), reason=TEXT),
    "replace_invitation": rule(head_hosts, "debate", name=named("guest")),
    "match_invitation": rule(head_hosts, "invitation", name=named("guest")),
    "acknowledge_returns": rule(anyone_named),
    "clear_inbox": rule(anyone_named, items=["{doubt}"]),
    "allow_samples": rule(anyone_named),
    "deny_samples": rule(anyone_named),
    "set_password": rule(anyone_named, password="another one", current=PASSWORD),
    "make_token": rule(anyone_named, label=TEXT),
    "revoke_token": rule(anyone_named, token="{my_token}"),
    "erase_myself": rule(anyone_named, name="{my_name}"),
    "mark_read": rule(named_readers, "debate", claims=["{claim}"]),
    "submit": rule(participants, "debate", text=TEXT),
    "add_evidence": rule(participants, role="supports", **ON_CLAIM),
    **dict.fromkeys(
        ("add_mechanism", "add_assumption", "add_counterexample", "challenge"), rule(participants, **ON_CLAIM)
    ),
    "link": rule(participants, source="{reply}", kind="supports", target="{claim}"),
    "open_subtopic": rule(participants, dispute="{claim}", reasons_shown=True, question=TEXT),
    "open_poll": rule(participants, "debate", question=TEXT, options=["This", "That"]),
    "accept_finding": rule(participants, finding="{conflict}"),
    "reject_finding": rule(both_authors, finding="{conflict}"),
    "fold": rule(named_readers, finding="{likeness}"),
    "vote": rule(participants, "poll", "option"),
    "react": Rule(participants, {"claim": "{doubt}", "answer": "agree"}),
    "report": rule(reporters, target="{claim}", reason=TEXT),
    "examine": rule(all_but_the_author, claim="{evidence}", status="unresolved"),
    "propose": rule(all_but_the_author, "claim", "base", text=TEXT),
    "rephrase": rule(the_author, "draft", text=TEXT),
    "join": rule(the_author, "draft", piece=1),
    "cut": rule(the_author, "draft", before="are late"),
    "overrule_draft_link": rule(the_author, "draft", link=1),
    "leave": rule(the_author, "draft"),
    "resume": rule(the_author, "draft"),
    "confirm": rule(the_author, "draft", "answers"),
    "confirm_all": rule(the_author, "draft", "version", way="pieces"),
    "move_lead": rule(the_author, "draft", piece=2),
    "undo_edit": rule(the_author, "draft", answer=409),
    "discard": rule(the_author, "draft"),
    "unseal": rule(the_author, draft="{sealed}"),
    "open_round": rule(head_hosts, "debate", answer=409),
    "set_reveal_time": rule(head_hosts, "debate", at="2999-01-01T00:00Z"),
    "reveal_round": rule(head_hosts, "debate"),
    "set_side": rule(the_author, "claim"),
    "name_sides": rule(hosts, "debate", names=["Yes", "No"]),
    "reply_instead": rule(the_author, "draft", claim="{doubt}"),
    "add_theme": rule(hosts, "debate", name=TEXT),
    "rename_theme": rule(hosts, "theme", name=TEXT),
    "merge_themes": rule(hosts, "theme", into="{other_theme}"),
    "split_theme": rule(hosts, "theme", name=TEXT, claims=["{claim}"]),
    "dismiss_theme": rule(hosts, "theme"),
    "suggest_themes": rule(hosts, "debate"),
    "set_theme": rule(author_and_hosts, "claim", theme="{other_theme}"),
    "write_note": rule(hosts, "debate", kind="update", text=TEXT, quotes=["{claim}"]),
    "quote": rule(head_hosts, "note", claim="{doubt}"),
    "require_each_answer": rule(head_hosts, "debate"),
    "set_kind": rule(the_author, "claim", kind="question"),
    "offer_position": rule(the_author, claim="{reply}"),
    "withdraw": rule(the_author, "claim"),
    "describe": rule(the_author, claim="{evidence}", descriptions={"sample": TEXT}),
    "reject": rule(the_author, "relation"),
    "change_relation": rule(the_author, "relation", kind="supports"),
    "file_reply": rule(the_author, claim="{reply}", relation="supports"),
    "revise": rule(the_author, "claim", "base", text=TEXT),
    "merge": rule(the_author, "claim", "first", "second", text=TEXT),
    "take": rule(the_author, "proposal"),
    "decline": rule(the_author, "proposal"),
    "reword_poll": rule(author_and_hosts, "poll", question=TEXT),
    "close_poll": rule(author_and_hosts, "poll"),
    "set_poll_deadline": rule(author_and_hosts, "poll", at="2999-01-01T00:00Z"),
    "ask_again": rule(author_and_hosts, poll="{closed_poll}"),
    "reword_question": rule(hosts, "debate", question=TEXT),
    "brief": rule(hosts, "debate", briefing=TEXT),
    "add_host": rule(head_hosts, "debate", name=named("member")),
    "close_debate": rule(hosts, "debate"),
    "reopen_debate": rule(hosts, "debate", answer=409),
    "set_closing_time": rule(head_hosts, "debate", at="2999-01-01T00:00Z"),
    "set_post_cap": rule(head_hosts, "debate", posts=3),
    "conceal": rule(head_hosts, target="{claim}", reason=TEXT),
    "restore": rule(head_hosts, target="{abuse}", reason=TEXT),
    "set_visibility": rule(head_hosts, "debate", visibility="link"),
    "remove_member": rule(head_hosts, "debate", name=named("member"), reason=TEXT),
    "readmit": rule(head_hosts, "debate", name=named("outcast"), reason=TEXT),
    "invite": rule(head_hosts, "debate", names=["Ivy", "Ian"]),
    "make_join_code": rule(head_hosts, "debate"),
    "revoke_invitation": rule(head_hosts, "invitation"),
    "send_feedback": rule(head_hosts, "person", "claim", circle="{debate}", text=TEXT),
    "dismiss_report": rule(head_hosts, "report"),
    "erase": rule(the_operator, target="{doubt}", reason=TEXT),
    "erase_person": rule(the_operator, name=named("member"), reason=TEXT),
    "scrub": rule(the_operator),
    "set_policy": rule(the_operator, sign_up="invited", ask="named", reads_per_person=5),
    "allow_asking": rule(the_operator, name=named("member")),
    "remove_operator": rule(the_operator, name=named("operator"), answer=409),
    "roster": rule(head_hosts, "debate", text=f"Name\nIvy {MARKUP}\nIvy {MARKUP}"),
    "make_reset_link": rule(the_operator, name=named("member")),
    "set_mail": rule(anyone_named, address="new@example.org"),
    "confirm_mail": rule(anyone, secret="{mail_link}", frequency="weekly"),
    "request_reset": rule(anyone, address="any@example.org"),
    "remove_mail": rule(anyone_named),
    "set_digest": rule(anyone_named, frequency="weekly"),
    "invite_by_mail": rule(head_hosts, "debate", addresses={"Ivy": "ivy@example.org"}),
    "send_test_mail": rule(the_operator),
    "retry_mail": rule(the_operator),
}

UPLOADS = (("POST", "/import"), ("POST", "/api/v1/import_debate"))

ROUTES = {
    **{("GET", path): each for path, each in PAGES.items()},
    **{("GET", f"/api/v1/{name}"): each for name, each in VIEWS.items()},
    **{("POST", f"{prefix}/{name}"): each for prefix in ("/do", "/api/v1") for name, each in ACTIONS.items()},
    **dict.fromkeys(UPLOADS, rule(anyone_named, question=TEXT, visibility="link", format="text")),
    ("POST", "/mail/stop/{secret}"): rule(anyone, secret="{stop_link}"),
    ("POST", "/do/sign_out"): rule(anyone),
    ("POST", "/do/language"): rule(anyone, language="en"),
    ("POST", "/do/run_audit"): rule(the_operator),
}


def filled(town, place, role, given):
    things = town.places[place] | {"my_name": named(role), "my_token": town.token_ids.get(role, "")}

    def fill(value):
        if isinstance(value, list):
            return [fill(each) for each in value]
        return things[value[1:-1]] if isinstance(value, str) and value.startswith("{") else value

    return {name: fill(value) for name, value in given.items()}


def send(town, role, route, given, headers=None):
    method, path = route
    name = path.rpartition("/")[2]
    if route in UPLOADS:
        return _upload(town, role, path, given)
    if path.startswith("/api/"):
        client = town.clients[role]
        return (client.get if method == "GET" else client.post)(name, **given)
    if method == "POST" and "{" in path:
        return town.browsers[role].http.post(path.format_map(given))
    if method == "POST":
        return town.browsers[role].do(name, **given)
    query = {name: value for name, value in given.items() if f"{{{name}}}" not in path}
    return town.browsers[role].get(path.format_map(given), params=query, headers=headers)


def _upload(town, role, path, given):
    # Neither a form nor an address can carry what only JSON can.
    given = {name: str(value).encode(errors="replace").decode() for name, value in given.items()}
    browser, client = town.browsers[role], town.clients[role]
    if path == "/import":
        return browser.http.post(path, data={"csrf": browser.csrf, **given}, files={"file": ("a.txt", TEXT)})
    headers = {"Authorization": f"Bearer {client.token}"} if client.token else {}
    return client.http.post(path, content=TEXT, params=given, headers=headers)
