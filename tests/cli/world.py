"""A store that holds one of everything, for commands to act on."""

from arena import Arena
from arena.features.accounts.actions import become_operator, make_operator_link
from tests.features.findings.working import one_of_each
from tests.helpers import accept, say

# In brackets, so that the line breaks among them cut nothing.
CONTROLS = "(\x1bc\x07\x08\r\x0b\x7f\x85\x9b\u2028\u202e\u2066)"


def build(path, tail=""):
    """Returns the ids by name. Every text that a person supplies holds `tail`."""
    with Arena(path) as arena:
        hana, ann, bob, eve = people = [arena.participant(name) for name in ("Hana", "Ann", "Bob", "Eve")]
        debate = hana.ask(f"Night buses{tail}?", briefing=f"The last bus is at ten{tail}")
        closed = hana.ask(f"Trams{tail}?")
        closed_claim = say(ann, closed, f"Trams are quiet{tail}")
        closed_draft = ann.submit(closed, f"Trams are slow{tail}")
        hana.close_debate(closed)

        in_round = hana.ask(f"Bikes{tail}?")
        hana.open_round(in_round, at="2998-01-01T00:00Z")
        sealed = accept(ann, ann.submit(in_round, f"Bikes are quick{tail}"))

        claim = say(ann, debate, f"Run night buses{tail}", position=True)
        plain = say(ann, debate, f"夜班车很安全{tail}")
        causal = accept(ann, ann.submit(debate, f"Taxis{tail} are dear, so nurses walk home{tail}."))
        reply = say(bob, debate, f"Drivers are scarce{tail}", reply_to=claim)
        accept(bob, bob.challenge(claim, f"Nobody would ride{tail}"))
        accept(bob, bob.challenge(causal.relations[0].id, f"They like the air{tail}"))
        child = hana.open_subtopic(causal.relations[0].id, reasons_shown=True, question=f"Why walk{tail}?")
        draft = bob.add_evidence(
            claim, f"Leeds filled them{tail}", role="supports", descriptions={"source": f"Council{tail}"}
        )
        (evidence,) = accept(bob, draft).claims
        hana.examine(evidence.id, "unresolved", note=f"No figures{tail}")
        link = bob.link(reply, "qualifies", plain, reason=f"Tired drivers{tail}")

        base = ann.history(plain).heads[0]
        first, second = (ann.revise(plain, f"夜班车{how}安全{tail}", base=base) for how in ("比较", "非常"))
        wording = ann.history(claim).heads[0]
        proposal = bob.propose(claim, f"Run weekend night buses{tail}", base=wording)

        poll = hana.open_poll(debate, f"Which{tail}?", [claim, f"Cheaper taxis{tail}"])
        options = hana.poll(poll).options
        for person, option in zip(people, options, strict=False):
            person.vote(poll, option.id)

        named = hana.open_poll(debate, f"Who objects{tail}?", ["Consent", "Object"], named=True)
        bob.vote(named, hana.poll(named).options[0].id, reason=f"Too dear{tail}")
        hana.close_poll(named)

        abuse = say(bob, debate, f"You are all fools{tail}")
        hana.conceal(abuse, f"An insult{tail}")
        waiting = ann.submit(debate, f"Buses{tail} are slow, but they are very cheap{tail}.")
        left = ann.leave(ann.submit(debate, f"Fares could rise{tail}").id)
        findings = one_of_each(ann, bob, debate, tail)
        theme, other_theme = (hana.add_theme(debate, name) for name in ("Owls", "Money"))
        hana.set_theme(claim, theme)
        note = hana.write_note(debate, "start", f"Begin here{tail}")
        become_operator(eve, make_operator_link(hana).secret, eve.name, "no real hash")
    return {
        **findings,
        "debate": debate,
        "theme": theme,
        "other_theme": other_theme,
        "note": note,
        "child": child,
        "closed": closed,
        "closed_claim": closed_claim,
        "closed_draft": closed_draft.id,
        "claim": claim,
        "wording": wording,
        "plain": plain,
        "first": first,
        "second": second,
        "reply": reply,
        "evidence": evidence.id,
        "machine_link": causal.relations[0].id,
        "link": link,
        "proposal": proposal,
        "poll": poll,
        "named": named,
        "option": options[0].id,
        "abuse": abuse,
        "draft": waiting.id,
        "left": left,
        "in_round": in_round,
        "sealed": sealed.id,
        "tail": tail,
    }
