"""W5: a form that nobody touched, and a request that leaves answers out, choose and publish nothing."""

from arena.audit.findings import Examination
from arena.audit.probes.choices import CHOICES, CHOSEN, PUBLISHED
from arena.audit.web.scene import Scene


def silence(scene: Scene) -> Examination:
    seen, me = Examination(), scene.person("Sam")
    debate = scene.ask(me)

    def published() -> list[str]:
        return [claim["id"] for claim in me.view("whole_debate", debate=debate)["claims"]]

    for form in ("one", "cause"):
        draft, before = me.do("submit", debate=debate, text=scene.prose(form)), published()
        me.send_form(f"/draft/{draft['id']}", "confirm_all", {})
        me.attempt("confirm_all", draft=draft["id"], version=draft["version"])
        seen.expect(CHOICES, published() == before, PUBLISHED, "confirm_all, with no way chosen")

    me.do("require_each_answer", debate=debate)
    for form, left_out in (("two", 1), ("cause", 3), ("cause", 1)):
        for surface in ("form", "API"):
            draft, before = me.do("submit", debate=debate, text=scene.prose(form)), published()
            answered = [each["id"] for each in draft["propositions"]][left_out:]
            if surface == "form":
                me.send_form(
                    f"/draft/{draft['id']}", "confirm", {f"answers.{id_}": "accept" for id_ in answered}
                )
            else:
                me.attempt("confirm", draft=draft["id"], answers=dict.fromkeys(answered, "accept"))
            seen.expect(
                CHOICES, published() == before, PUBLISHED, f"{surface}: confirm, {left_out} unanswered"
            )

    scene.name_sides(me, debate)
    target = scene.say(scene.person("Hana"), "submit", debate=debate)
    for address in (f"/d/{debate}", f"/c/{target}"):
        draft = me.view("draft", draft=me.fill(address, "submit", {"text": scene.prose()}).subject)
        chosen = [field for field in ("relation", "kind", "position", "side") if draft[field]]
        seen.expect(CHOICES, not chosen, CHOSEN, f"form: submit {' '.join(chosen)}")

    me.send_form(f"/c/{target}", "react", {})
    me.attempt("react", claim=target)
    seen.expect(CHOICES, not me.view("reactions", claim=target)["wordings"][0]["yours"], CHOSEN, "react")

    poll, _options = scene.poll(me, debate)
    me.send_form(f"/p/{poll}", "vote", {})
    me.attempt("vote", poll=poll)
    me.do("close_poll", poll=poll)
    seen.expect(CHOICES, "options" not in me.view("results", poll=poll), CHOSEN, "vote")
    return seen
