"""Every kind of page, on a narrow phone and with its folds open."""

from pathlib import Path

import pytest

import arena.web
from arena.demo import build_demo
from arena.features.accounts.actions import make_operator_link, make_reset_link
from arena.features.hosting.invitations import invite, make_join_code
from arena.features.moderation.reports import report
from tests.features.findings.working import one_of_each
from tests.helpers import accept, head, say

AXE = (Path(__file__).parent / "vendor" / "axe.min.js").read_text(encoding="utf-8")
TEMPLATES = {
    path.stem
    for path in Path(arena.web.__file__).with_name("templates").glob("*/*.html")
    if path.parent.name not in ("macros", "fragments", "mail")  # test_mail.py has the last
}
FRAMES = {
    "in_debate",
    "addresses",
    "around",
    "evidence",
    "closing",
    "people",
    "reports",
    "roster_form",
    "rounds",
}
UNBROKEN = "W" * 120

FAULTS = """async () => {
    for (const fold of document.querySelectorAll("details.fold")) fold.open = true;
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    const found = violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) found.push(`sideways: ${scrollWidth} px`);
    const chosen = document.querySelector("input:checked, option:checked:not([value='']), [autofocus]");
    if (chosen) found.push(`preselected: ${chosen.outerHTML}`);
    return found;
}"""


def faults_of(page):
    page.evaluate(AXE)
    return page.evaluate(FAULTS)


def addresses(arena, name, language):
    """Each template, with addresses that show it to `name`, a host and operator who has taken part."""
    demo, me, other = build_demo(arena, language), arena.participant(name), arena.participant("Other")
    debate, d = demo.id, f"/d/{demo.id}"
    arena.participant(me.debate(debate).card.asked_by).add_host(debate, name)
    whole = me.whole_debate(debate)
    evidence = next(claim.id for claim in whole.claims if claim.kind == "evidence")
    link = next(relation.id for relation in whole.relations if relation.disputed)
    disputed = next(each.id for each in whole.disputes if not each.relation)
    (open_poll,) = me.quantities(demo.child).public_preference.polls

    mine = say(me, debate, f"See https://example.org/{UNBROKEN}", position=True)
    base = head(me, mine)
    other.propose(mine, "Other words", base=base)
    report(me, say(other, debate, UNBROKEN, reply_to=mine), UNBROKEN)
    for branch in (UNBROKEN, "Short words"):
        me.revise(mine, branch, base=base)
    me.reword_question(debate, f"{me.debate(debate).card.question} {UNBROKEN}")
    me.react(me.outline(debate, only=["divided"]).claims[0].id, "pass")
    invite(me, debate, ["Mei", "Omar"])
    make_join_code(me, debate)
    one_of_each(me, other, debate, UNBROKEN)
    me.set_theme(mine, theme := me.add_theme(debate, UNBROKEN[:80]))
    me.write_note(debate, "update", UNBROKEN, quotes=[mine])
    other.open_poll(debate, UNBROKEN, ["This", "That"])
    me.send_feedback(debate, other.account().id, UNBROKEN)
    draft = me.submit(debate, "Trade is falling because parking is dear. Buses are good, but they stop.")
    group = me.make_group(UNBROKEN[:80])
    me.invite(group, [UNBROKEN[:80]])
    me.open_round(in_round := me.ask(UNBROKEN, group=group))
    sealed = accept(me, me.submit(in_round, UNBROKEN))
    named = me.open_poll(debate, "Who objects?", ["Consent", "Object"], named=True)
    other.vote(named, me.poll(named).options[0].id, reason=UNBROKEN)
    me.close_poll(named)
    return {
        "group": [f"/g/{group}"],
        "draft_sealed": [f"/draft/{sealed.id}"],
        "texts": [f"/operator/texts/{debate}"],
        "home": ["/"],
        "new": ["/new"],
        "debate": [d, f"/d/{demo.child}", f"{d}?theme={theme}", f"/d/{in_round}"],
        "themes": [f"{d}/themes"],
        "split_theme": [f"{d}/themes?split={theme}"],
        "notes": [f"{d}/notes?quote={mine}"],
        "claims": [f"{d}/claims?only=new"],
        "dealing": [f"{d}/unseen", f"/d/{me.ask('Anyone there?')}/unseen"],
        "draft_ended": [f"/draft/{me.claim(mine).claim.utterance}"],
        "claim": [
            f"/c/{me.outline(debate, only=['divided']).claims[0].id}",
            f"/c/{evidence}",
            f"/c/{disputed}",
            f"/c/{mine}",
        ],
        "wordings": [f"/c/{mine}/wordings"],
        "question": [f"{d}/wordings"],
        "link": [f"/c/{mine}/link"],
        "relation": [f"/r/{link}"],
        "draft": [
            f"/draft/{draft.id}",
            f"/draft/{me.submit(debate, other.outline(debate).claims[0].text).id}",
        ],
        "disputes": [f"{d}/disputes"],
        "findings": [f"{d}/findings", f"{d}/findings?kind=same"],
        "export": [f"{d}/export"],
        "import": ["/import"],
        "subtopic": [f"/subtopic/{disputed}", f"/subtopic/{link}"],
        "map": [f"{d}/map", f"{d}/map?under={mine}"],
        "polls": [f"{d}/polls"],
        "poll": [f"/p/{demo.poll}", f"/p/{open_poll.poll.id}", f"/p/{named}"],
        "overview": [f"{d}/overview"],
        "host": [f"{d}/host"],
        "invitations": [f"{d}/invitations"],
        "projector": [f"{d}/projector?show={each}" for each in ("join", "post", "dispute", "poll")],
        "log": [f"{d}/log"],
        "inbox": ["/inbox"],
        "person": [f"/people/{debate}/{other.account().id}"],
        "written": ["/account/written"],
        "account": ["/account"],
        "no_judge": ["/no-judge"],
        "operator": ["/operator"],
        "join": ["/join", f"/join?code={me.invitations(group).unused[0].code}"],
        "sign_in": ["/sign-in"],
        "sign_up": ["/sign-up"],
        "reset": [f"/reset/{make_reset_link(me, name).secret}"],
        "become_operator": [f"/operator/{make_operator_link(me).secret}"],
    }


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
def test_every_page_is_accessible_fits_a_phone_and_preselects_nothing(visitor, arena, language, scheme):
    pia = visitor(language=language, color_scheme=scheme).signed_up()
    pia.go(f"/operator/{make_operator_link(arena.participant(pia.name)).secret}")
    pia.press("Become the operator")

    found, addresses_by_template = {}, addresses(arena, pia.name, language)
    for template, paths in addresses_by_template.items():
        found[template] = []
        for path in paths:
            assert pia.go(path).status == 200, path
            found[template] += faults_of(pia.page)

    pia.go(addresses_by_template["debate"][0])
    pia.page.locator(".post", has=pia.link("Read replies")).locator(".piece").first.click()
    pia.unfold("Reply")
    found["debate"] += faults_of(pia.page)

    pia.go(addresses_by_template["group"][0])
    pia.page.locator("#invite [name=text]").fill(f"Name\nMei\n{UNBROKEN}")
    pia.press("Check the names")
    found["roster"] = faults_of(pia.page)

    pia.go("/import")
    table = f"name,comment,{UNBROKEN}\nMei,The buses are late.,{UNBROKEN}\n".encode()
    pia.page.set_input_files("[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": table})
    pia.page.get_by_role("cell", name="Mei").wait_for()
    found["preview"] = faults_of(pia.page)

    pia.go("/account")
    pia.unfold("Make a token")
    pia.field("What is it for?").fill("A script")
    pia.press("Make it")
    found["shown_once"] = faults_of(pia.page)
    pia.may_be_refused(404)
    pia.go("/nowhere")
    found["refused"] = faults_of(pia.page)

    assert set(found) == TEMPLATES - FRAMES
    assert {template: faults for template, faults in found.items() if faults} == {}


def test_each_kind_of_fault_would_be_noticed(visitor):
    pia = visitor()
    pia.go("/join")
    pia.main.evaluate("""(main) => {
        main.insertAdjacentHTML("beforeend", '<input type="checkbox" checked>');
        main.style.minWidth = "400px";
    }""")
    assert [fault.partition(":")[0] for fault in faults_of(pia.page)] == ["label", "sideways", "preselected"]

    with pia.page.expect_console_message():
        pia.main.evaluate("(main) => main.setAttribute('style', 'color: red')")
    (breach,) = pia.faults
    assert "Content Security Policy" in breach
    pia.faults.clear()
