"""One move for each action: choose arguments, say whether the rules allow it, and update the model."""

from functools import partial

from tests.model.world import (
    TAG,
    Claim,
    Count,
    Debate,
    Draft,
    Note,
    Notice,
    Poll,
    Proposal,
    Relation,
    turned,
)

LINKS = (
    *("supports", "contradicts", "challenged_by", "explains", "assumes") * 2,
    *("qualifies", "refines", "related_to", "contains", "derived_from"),
)
FILINGS = (*LINKS, *["unrelated"] * 4)
KINDS = ("claim", "question", "evidence", "mechanism", "assumption", "counterexample", "challenge")
MOVES = {}


def move(function):
    MOVES[function.__name__] = function
    return function


def moves(**variants):
    def register(function):
        MOVES.update({name: partial(function, action=name, **how) for name, how in variants.items()})
        return function

    return register


# Debates


@move
def ask(t):
    person = t.someone()
    question, briefing = t.clause(person), t.one([None, t.clause(person)])
    id_ = t.do(person, "ask", question, briefing=briefing)
    debate = t.world.add(Debate(id=id_, author=person, hosts={person}))
    debate.reword(t.see(person, "debate", id_)["revision"], debate.write(question))
    if briefing:
        debate.write(briefing)


@moves(reword_question={}, brief={})
def _write_as_host(t, action):
    debate = t.thing(Debate)
    person = t.host_of(debate)
    text = t.clause(person)
    barred = debate.closed or person not in debate.all_hosts or bool(debate.veils)
    id_ = t.do(person, action, debate.id, text, unless=barred)
    words = debate.write(text)
    if action == "reword_question":
        debate.reword(id_, words, debate.wordings[-1])
        for poll in t.world.all(Poll, debate):
            if not poll.closed:
                _start_count(t, poll, poll.wordings[-1].words, _offered(poll))


@move
def add_host(t):
    debate = t.thing(Debate)
    stranded = all(host.erased for host in debate.head_hosts)
    person = t.someone(lambda p: p.operator) if stranded else t.host_of(debate)
    other = t.someone(lambda p: p not in debate.hosts)
    may = person in debate.head_hosts or (stranded and person.operator)
    barred = not may or other in debate.hosts or not (t.knows(other) or person.operator)
    t.do(person, "add_host", debate.id, other.name, unless=barred)
    debate.hosts.add(other)


@moves(close_debate={"closed": True}, reopen_debate={"closed": False})
def _close_or_reopen(t, action, closed):
    debate = t.mostly(t.world.all(Debate), lambda d: d.closed != closed)
    person = t.host_of(debate)
    may = debate.all_hosts if closed or person is debate.closed_by else debate.head_hosts
    t.do(person, action, debate.id, unless=debate.closed == closed or person not in may)
    debate.closed, debate.closed_by = closed, person


@move
def open_subtopic(t):
    disputed = {thing for debate in t.world.all(Debate) for thing in t.world.disputes(debate)}
    free = disputed - {debate.dispute for debate in t.world.all(Debate)}
    thing, person, shown = t.thing(Claim | Relation, free.__contains__), t.someone(), t.chance(0.9)
    question, heads = t.one([None, t.clause(person)]), thing.heads()
    has_question = question or (len(heads) == 1 and heads[0].words.readable)
    barred = thing not in free or thing.debate.closed or not shown or not has_question
    id_ = t.do(person, "open_subtopic", thing.id, reasons_shown=shown, question=question, unless=barred)
    child = t.world.add(Debate(id=id_, author=person, hosts={person, *thing.debate.hosts}, dispute=thing))
    child.reword(
        t.see(person, "debate", id_)["revision"], child.write(question) if question else heads[0].words
    )


# Drafts


def _add_draft(t, person, text, split, **rest):
    covered = {offset for proposition in split.propositions for offset in range(*proposition.span)}
    unused, debate = len(text) - len(covered), rest["under"].debate
    draft = Draft(id=split.id, author=person, debate=debate, public=False, split=split, unused=unused, **rest)
    t.world.add(draft).write(text)
    draft.descriptions = {name: draft.write(words) for name, words in draft.descriptions.items()}
    _shown_again(draft, split)
    return draft


def _shown_again(draft, split):
    text, pieces = draft.words[0].body, _pieces(split)
    assert split.text == text
    assert all(p.text and p.text == text[slice(*p.span)] for p in split.propositions), "not verbatim"
    edges = [edge for piece in pieces for edge in piece.span]
    assert pieces and edges == sorted(edges), "pieces overlap, or are out of order"
    covered = {offset for p in split.propositions for offset in range(*p.span)}
    assert {offset for span in split.unused for offset in range(*span)} == set(range(len(text))) - covered
    causes = [link for link in split.links if link.kind == "explains" and not link.overruled]
    assert len(split.propositions) == len(pieces) + len(causes), "a causal link needs an answer of its own"
    draft.split = split


def _pieces(split):
    return [proposition for proposition in split.propositions if proposition.piece]


def _perhaps_named(t, thing):
    """A wording that someone says they are answering, and its id."""
    named = t.one(thing.wordings) if isinstance(thing, Claim) and t.chance(0.3) else None
    return named, named and named.id


@move
def submit(t):
    debate, person = t.thing(Debate), t.someone()
    under = (
        t.thing(Claim | Relation, debate=debate) if t.world.all(Claim, debate) and t.chance(0.5) else debate
    )
    asked = {"kind": t.one([None, t.one(KINDS)]), "position": t.chance(0.4), "relation": None}
    (named, wording), text = _perhaps_named(t, under), t.text(person)
    reply_to = None if under is debate else under.id
    if reply_to and t.chance(0.6):
        asked["relation"] = t.one(FILINGS)
    barred = debate.closed or under.debate is not debate
    split = t.do(
        person, "submit", debate.id, text, reply_to=reply_to, wording=wording, unless=barred, **asked
    )
    return _add_draft(
        t, person, text, split, under=under, answers=under.seen(named), asked=asked, descriptions={}
    )


@moves(
    add_evidence={"kind": "evidence", "relation": None},
    add_mechanism={"kind": "mechanism", "relation": "explains"},
    add_assumption={"kind": "assumption", "relation": "assumes"},
    add_counterexample={"kind": "counterexample", "relation": "contradicts"},
    challenge={"kind": "challenge", "relation": "challenged_by"},
)
def _answer(t, action, kind, relation):
    under, person, options = t.thing(Claim | Relation), t.someone(), {}
    if kind == "evidence":
        if t.chance(0.5):
            under = t.thing(Claim, lambda claim: claim.position)
        relation = t.one(["supports", "supports", "contradicts", "qualifies", "related_to"])
        options = {"role": relation, "descriptions": t.one([{}, {"source": t.clause(person)}])}
    (named, wording), text = _perhaps_named(t, under), t.text(person)
    split = t.do(person, action, under.id, text, wording=wording, unless=under.debate.closed, **options)
    asked, described = (
        {"kind": kind, "relation": relation, "position": False},
        options.get("descriptions", {}),
    )
    return _add_draft(
        t, person, text, split, under=under, answers=under.seen(named), asked=asked, descriptions=described
    )


def _a_draft(t, suitable=lambda draft: True):
    """A draft, who goes for it, and whether it is out of their hands."""
    draft = t.thing(Draft, lambda d: not d.ending and suitable(d))
    person = t.author_of(draft)
    return draft, person, bool(person is not draft.author or draft.ending or draft.gone)


@move
def rephrase(t):
    old, person, barred = _a_draft(t, lambda d: d.flagged or t.chance(0.3))
    text = t.text(person)
    split = t.do(person, "rephrase", old.id, text, unless=barred or old.debate.closed)
    old.ending = "rephrased"
    same = {"under": old.under, "answers": old.answers, "asked": old.asked}
    described = {name: words.body for name, words in old.descriptions.items()}
    _add_draft(t, person, text, split, descriptions=described, replaces=old, **same)


@move
def join(t):
    draft, person, barred = _a_draft(t, lambda d: len(_pieces(d.split)) > 1)
    pieces = len(_pieces(draft.split))
    number = t.mostly(range(pieces + 1), lambda n: 0 < n < pieces)
    barred = barred or draft.debate.closed or not 0 < number < pieces
    _shown_again(draft, t.do(person, "join", draft.id, number, unless=barred))
    assert len(_pieces(draft.split)) == pieces - 1


@move
def cut(t):
    draft, person, barred = _a_draft(t)
    text, pieces = draft.words[0].body, _pieces(draft.split)
    tag = t.one(TAG.finditer(text))
    inside = any(start < tag.start() < end for start, end in (piece.span for piece in pieces))
    before = t.one([tag.start(), tag.group()])
    barred = barred or draft.debate.closed or not inside
    _shown_again(draft, t.do(person, "cut", draft.id, before, unless=barred))
    assert len(_pieces(draft.split)) == len(pieces) + 1


@move
def overrule_draft_link(t):
    draft, person, barred = _a_draft(t, lambda d: d.split.links)
    kind, barred = t.one([None, t.one(LINKS)]), barred or draft.debate.closed or not draft.split.links
    _shown_again(draft, t.do(person, "overrule_draft_link", draft.id, 1, kind, unless=barred))
    link = draft.split.links[0]
    assert (link.overruled or link.kind) == (kind or "rejected")


@move
def leave(t):
    draft, person, barred = _a_draft(t)
    t.do(person, "leave", draft.id, unless=barred)
    draft.ending = "left"


@move
def resume(t):
    draft = t.thing(Draft, lambda d: d.ending == "left")
    person = t.author_of(draft)
    barred = person is not draft.author or draft.ending not in (None, "left") or draft.gone
    split = t.do(person, "resume", draft.id, unless=barred or draft.debate.closed)
    assert split.propositions == draft.split.propositions
    draft.ending = None


@move
def confirm(t, draft=None):
    draft, person, barred = (draft, draft.author, False) if draft else _a_draft(t)
    answers = {proposition.id: "accept" for proposition in draft.split.propositions}
    doubt = t.one([None] * 7 + ["distorted", "distorted", "silent"])
    if doubt:
        answers[t.one(answers)] = doubt
    answers = {id_: answer for id_, answer in answers.items() if answer != "silent"}
    outcome = t.do(person, "confirm", draft.id, answers, unless=barred or draft.debate.closed)
    draft.flagged |= doubt == "distorted"
    assert (outcome.state == "confirmed") == bool(outcome.claims) == (not doubt), "only all accepts publish"
    if not doubt:
        _publish(t, draft, outcome.claims)


def _publish(t, draft, confirmed):
    draft.ending, draft.public = "confirmed", True
    own, asked, claims, links = {"author": draft.author, "debate": draft.debate}, draft.asked, [], []
    for piece, made in zip(_pieces(draft.split), confirmed, strict=True):
        claim = t.world.add(Claim(id=made.id, draft=draft, span=piece.span, kind=piece.proposed_kind, **own))
        claim.reword(made.revision, claim.write(piece.text))
        claims.append(claim)
        if piece.main:
            claim.kind, claim.kind_by_machine = asked["kind"] or claim.kind, not asked["kind"]
            claim.position, claim.unrelated = asked["position"], asked["relation"] == "unrelated"
            claim.descriptions = {name: claim.write(words.body) for name, words in draft.descriptions.items()}
            if asked["relation"] and not claim.unrelated:
                links.append(_relation(None, draft.author, claim, asked["relation"], draft.under))
                links[-1].saw[draft.under] = draft.answers
    for link in draft.split.links:
        first, second = claims[link.from_ - 1], claims[link.to - 1]
        state = {None: "active", "rejected": "rejected"}.get(link.overruled, "changed")
        links.append(_relation(None, draft.author, first, link.kind, second, by_machine=True, state=state))
        if state == "changed":
            links.append(_relation(None, draft.author, first, link.overruled, second))
    _learn_ids(t, draft, links)


def _learn_ids(t, draft, links):
    """Confirming does not return the links that were overruled, so all are looked up."""
    for link in links:
        known = {relation.id for relation in t.world.all(Relation)}
        wanted = [*(end.id for end in link.ends()), link.kind, link.by_machine, link.state]
        cards = [
            card
            for card in t.see(draft.author, "claim", link.answer.id)["relations"]
            if card["id"] not in known
            and [card[key] for key in ("from", "to", "kind", "by_machine", "state")] == wanted
        ]
        assert cards, f"confirming did not make {wanted}"
        link.id = cards[0]["id"]
        t.world.add(link)
        if link.by_machine:
            assert cards[0]["reason"] in draft.words[0].body, "not verbatim"
            link.reword(None, draft.write(cards[0]["reason"]))


# Claims


def _a_claim(t, suitable=lambda claim: True):
    claim = t.thing(Claim, suitable)
    person = t.author_of(claim)
    return claim, person, person is not claim.author or claim.debate.closed


@move
def set_kind(t):
    (claim, person, barred), kind = _a_claim(t), t.one(KINDS)
    t.do(person, "set_kind", claim.id, kind, unless=barred)
    claim.kind, claim.kind_by_machine = kind, False


@moves(offer_position={"flag": "position"}, withdraw={"flag": "withdrawn"})
def _set_flag(t, action, flag):
    undo = t.chance(0.3)
    # Withdrawing matters most where it can end a dispute.
    disputes = [each for debate in t.world.all(Debate) for each in t.world.disputes(debate).items()]
    involved = {party for contested, claims in disputes for party in (contested, *claims)}
    anywhere = undo or action != "withdraw" or t.chance(0.2)
    claim, person, barred = _a_claim(t, lambda c: getattr(c, flag) == undo and (anywhere or c in involved))
    t.do(person, action, claim.id, undo=undo, unless=barred or getattr(claim, flag) != undo)
    setattr(claim, flag, not undo)


@move
def describe(t):
    claim, person, barred = _a_claim(t, lambda c: c.kind == "evidence")
    name, words = t.one(["source", "sample"]), t.one(["", t.clause(person), t.clause(person)])
    t.do(
        person, "describe", claim.id, {name: words}, unless=barred or claim.kind != "evidence" or claim.veils
    )
    before = claim.descriptions.get(name)
    if words == (before.body if before and not before.erased else ""):
        return
    claim.descriptions.pop(name, None)
    if words:
        claim.descriptions[name] = claim.write(words)


@move
def examine(t):
    claim = t.thing(Claim, lambda c: c.kind == "evidence" and (c.examined or t.chance(0.5)))
    for _ in range(t.one([1, 2])):
        _examine(t, claim)


def _examine(t, claim):
    person, status = t.someone(), t.one(["verified", "unresolved"])
    note, (named, wording) = t.one([None, t.clause(person)]), _perhaps_named(t, claim)
    barred = person is claim.author or claim.kind != "evidence" or claim.debate.closed or claim.veils
    id_ = t.do(person, "examine", claim.id, status, note=note, wording=wording, unless=barred)
    claim.examined[person] = status, claim.as_examined(named)
    examination = t.world.add(Note(id=id_, author=person, debate=claim.debate))
    if note:
        examination.write(note)


@move
def mark_read(t):
    claim, person = t.thing(Claim), t.someone()
    t.do(person, "mark_read", claim.debate.id, [claim.id])
    claim.read_by.add(person)


# Relations


def _relation(id_, person, answer, kind, answered, **rest):
    saw = {end: end.seen() for end in (answer, answered)}
    ends = {"answer": answer, "answered": answered}
    return Relation(id=id_, author=person, debate=answer.debate, kind=kind, saw=saw, **ends, **rest)


@move
def link(t):
    answer, person, kind = (
        t.thing(Claim | Relation, lambda x: isinstance(x, Claim)),
        t.someone(),
        t.one(LINKS),
    )
    answered = answer if t.chance(0.05) else t.thing(Claim | Relation, debate=answer.debate)
    source, target = turned(answer, kind, answered)
    reason, (named, wording) = t.one([None, t.clause(person)]), _perhaps_named(t, target)
    barred = answer is answered or answer.debate is not answered.debate or not isinstance(answer, Claim)
    options = {"reason": reason, "target_wording": wording, "unless": barred or answer.debate.closed}
    id_ = t.do(person, "link", source.id, kind, target.id, **options)
    if all(id_ != relation.id for relation in t.world.all(Relation)):
        relation = t.world.add(_relation(id_, person, answer, kind, answered))
        relation.saw[target] = target.seen(named)
        if reason:
            relation.reword(None, relation.write(reason))


def _restated(relation, saw):
    """Restating a relation is no sign of having read what others have reworded since."""
    relation.saw |= {end: seen for end, seen in saw.items() if end.author is not relation.author}


def _a_relation(t):
    relation = t.thing(Relation, lambda r: r.state == "active")
    person = t.author_of(relation)
    return (
        relation,
        person,
        person is not relation.author or relation.state != "active" or relation.debate.closed,
    )


@move
def reject(t):
    relation, person, barred = _a_relation(t)
    t.do(person, "reject", relation.id, unless=barred)
    relation.state = "rejected"


@move
def change_relation(t):
    (old, person, barred), kind, reverse = _a_relation(t), t.one(LINKS), t.chance(0.3)
    answer, answered = (old.answered, old.answer) if reverse else (old.answer, old.answered)
    barred = barred or (kind == old.kind and not reverse) or not isinstance(answer, Claim)
    id_ = t.do(person, "change_relation", old.id, kind, reverse=reverse, unless=barred)
    old.state = "changed"
    _restated(t.world.add(_relation(id_, person, answer, kind, answered)), old.saw)


@move
def file_reply(t):
    (claim, person, barred), kind = _a_claim(t, lambda c: c.draft.under is not c.debate), t.one(FILINGS)
    id_ = t.do(person, "file_reply", claim.id, kind, unless=barred or claim.draft.under is claim.debate)
    for earlier in t.world.filings(claim):
        earlier.state = "rejected"
    claim.unrelated = kind == "unrelated"
    if not claim.unrelated:
        under = claim.draft.under
        _restated(t.world.add(_relation(id_, person, claim, kind, under)), {under: claim.draft.answers})


# Wordings


@move
def revise(t):
    claim, person, barred = _a_claim(t, lambda c: len(c.wordings) == 2 or t.chance(0.1))
    base, text = t.one([claim.wordings[0], *claim.wordings]), t.clause(person)
    id_ = t.do(person, "revise", claim.id, text, base=base.id, unless=barred or claim.veils)
    claim.reword(id_, claim.write(text), base)


@move
def merge(t):
    claim, person, barred = _a_claim(t, lambda c: len(c.heads()) > 1)
    first = t.mostly(claim.wordings, claim.heads().__contains__)
    second, text = t.mostly(claim.wordings, lambda w: w in claim.heads() and w is not first), t.clause(person)
    barred = barred or claim.veils or first.descends_from(second) or second.descends_from(first)
    id_ = t.do(person, "merge", claim.id, first.id, second.id, text, unless=barred)
    claim.reword(id_, claim.write(text), first, second)


@move
def propose(t):
    claim, person = t.thing(Claim), t.someone()
    base, text = t.one(claim.wordings), t.clause(person)
    barred = person is claim.author or claim.debate.closed or claim.veils
    id_ = t.do(person, "propose", claim.id, text, base=base.id, unless=barred)
    t.world.add(Proposal(id=id_, author=person, debate=claim.debate, claim=claim, base=base)).write(text)


@moves(take={"state": "taken"}, decline={"state": "declined"})
def _decide(t, action, state):
    proposal = t.thing(Proposal, lambda p: p.state == "open")
    claim, (words,) = proposal.claim, proposal.words
    person = t.author_of(claim)
    barred = person is not claim.author or claim.debate.closed or proposal.state != "open"
    id_ = t.do(
        person, action, proposal.id, unless=barred or (action == "take" and (words.withheld or claim.veils))
    )
    proposal.state = state
    if action == "take":
        claim.reword(id_, claim.write(words.body), proposal.base, proposal=proposal)


# Polls


def _offered(poll):
    return [words for words in poll.counts[-1].options.values() if words]


def _start_count(t, poll, question, offered):
    shown = t.see(t.present()[0], "poll", poll.id)
    *options, none = shown["options"]
    assert none["none_of_these"] and len(options) == len(offered)
    ids = {option["text"]: option["id"] for option in options}
    # Options whose words are withheld all read alike, so they are paired in any order.
    readable = {words.body for words in offered if not words.withheld}
    nameless = [option for option in options if option["text"] not in readable]
    paired = {(nameless.pop()["id"] if words.withheld else ids[words.body]): words for words in offered}
    poll.reword(shown["revision"], question, *poll.wordings[-1:])
    poll.counts.append(Count(options=paired | {none["id"]: None}))


@move
def open_poll(t):
    debate, person = t.thing(Debate), t.someone()
    question, own = t.clause(person), [t.clause(person) for _ in range(t.one([0, 1, 2, 2, 2, 3]))]
    claims = (
        [t.thing(Claim, lambda c: c.position, debate)] if t.world.all(Claim, debate) and t.chance(0.5) else []
    )
    barred = debate.closed or len(own + claims) < 2
    for claim in claims:
        head, *branches = claim.heads()
        held = claim.debate is debate and claim.position and not claim.withdrawn
        barred = barred or not held or branches or head.words.withheld
    id_ = t.do(person, "open_poll", debate.id, question, own + [claim.id for claim in claims], unless=barred)
    poll = t.world.add(Poll(id=id_, author=person, debate=debate))
    _start_count(
        t, poll, poll.write(question), [*map(poll.write, own), *(c.heads()[0].words for c in claims)]
    )


def _a_poll(t):
    poll = t.thing(Poll, lambda p: not p.closed)
    person = t.one([t.author_of(poll), t.host_of(poll)])
    return poll, person, person not in (poll.author, *poll.debate.all_hosts)


@move
def reword_poll(t):
    poll, person, barred = _a_poll(t)
    barred = barred or poll.veils
    question, options = t.clause(person), t.one([None, [t.clause(person), t.clause(person)]])
    t.do(
        person, "reword_poll", poll.id, question, options, unless=barred or poll.closed or poll.debate.closed
    )
    _start_count(t, poll, poll.write(question), [*map(poll.write, options)] if options else _offered(poll))


@move
def close_poll(t):
    poll, person, barred = _a_poll(t)
    t.do(person, "close_poll", poll.id, unless=barred)
    poll.closed = True


@move
def vote(t):
    poll = t.thing(Poll, lambda p: not p.closed)
    count, feed = t.mostly(poll.counts, lambda c: c is poll.counts[-1]), t.rows["events"]
    barred = poll.debate.closed or (count is not poll.counts[-1] and not poll.closed)
    for _ in range(t.one([1, 3, 9])):
        person, option = t.someone(lambda p: not count.has(p)), t.one(count.options)
        withheld = any(words and words.withheld for words in (poll.wordings[-1].words, count.options[option]))
        receipt = t.do(person, "vote", poll.id, option, unless=barred or withheld)
        assert (receipt.counted, receipt.late) == (not poll.closed, poll.closed)
        assert receipt.replaced_earlier == (count.has(person) and not poll.closed)
        assert t.rows["events"] == feed, "a ballot left a public trace"
        if not poll.closed:
            count.ballots.append((person, option, any(each.has(person) for each in poll.counts)))


# Concealing and erasing


def _notice(t, id_, person, thing, reason):
    t.world.add(Notice(id=id_, author=person, debate=thing and thing.debate)).write(reason)


def _a_holder_of_words(t):
    kinds = [
        kind
        for kind in (Claim, Claim, Claim, Draft, Relation, Proposal, Note, Poll, Debate)
        if t.world.all(kind)
    ]
    return t.thing(t.one(kinds), lambda thing: thing.words)


@moves(conceal={}, restore={})
def _veil(t, action):
    veiled, hiding = [thing for thing in t.world.things if thing.veils], action == "conceal"
    thing = _a_holder_of_words(t) if hiding or not veiled else t.mostly(veiled, lambda x: x in x.veils)
    person = t.host_of(thing)
    reason = t.clause(person)
    barred = person not in thing.debate.head_hosts or not thing.public or not thing.words
    barred = barred or (hiding and isinstance(thing, Proposal) and thing.state == "taken")
    id_ = t.do(person, action, thing.id, reason, unless=barred or (thing in thing.veils) == hiding)
    _notice(t, id_, person, thing, reason)
    for holder in t.world.sharing_words_with(thing):
        (holder.veils.add if hiding else holder.veils.discard)(thing)


def _with_earlier_drafts(things):
    for thing in things:
        while thing:
            yield from thing.words
            thing = getattr(thing, "replaces", None)


def _repeats(draft, doomed):
    """A piece with no tag, such as "the", is too common for anything to be a copy of it."""
    distinctive = [words.body for words in doomed if not words.erased and TAG.search(words.body)]
    return any(body in own.body for own in draft.words if not own.erased for body in distinctive)


@move
def erase(t):
    thing, person = _a_holder_of_words(t), t.someone(lambda p: p.operator)
    (named, wording), reason = _perhaps_named(t, thing), t.clause(person)
    if named:
        sources = [named.proposal] if named.parents else [thing.draft]
        doomed = [named.words, *_with_earlier_drafts(sources)]
    else:
        taken = [w.words for claim in t.world.all(Claim) for w in claim.wordings if w.proposal is thing]
        doomed = [*_with_earlier_drafts(t.world.sharing_words_with(thing)), *taken]
        if isinstance(thing, Claim):
            given = {words.body for words in thing.draft.descriptions.values() if not words.erased}
            doomed += [
                w for c in t.world.all(Claim) if c.draft is thing.draft for w in c.words if w.body in given
            ]
    for draft in t.world.all(Draft):
        if draft.author is thing.author and not draft.public and _repeats(draft, doomed):
            doomed += draft.words
    barred = not person.operator or all(words.erased for words in doomed)
    erasure = t.do(person, "erase", wording or thing.id, reason, unless=barred)
    _destroy(t, erasure, doomed)
    _notice(t, erasure.id, person, thing, reason)


@move
def erase_person(t):
    person, gone = t.someone(lambda p: p.operator), t.someone(lambda p: not p.operator)
    reason, known = t.clause(person), t.knows(gone)
    erasure = t.do(person, "erase_person", gone.name, reason, unless=not person.operator or not known)
    gone.erased = True
    t.seat(gone.language, gone.operator)
    drafts = [draft for draft in t.world.all(Draft) if draft.author is gone and not draft.public]
    _destroy(t, erasure, [words for draft in drafts for words in draft.words])
    _notice(t, erasure.id, person, None, reason)


def _destroy(t, erasure, doomed):
    for words in doomed:
        words.erased = True
    on_disk = set(TAG.findall(t.bytes_on_disk().decode("latin-1")))
    gone = t.world.tags(lambda words: words.erased) - t.world.tags(lambda words: not words.erased)
    gone |= {TAG.search(person.name)[0] for person in t.world.people if person.erased}
    assert erasure.scrubbed and not on_disk & gone, "erased bytes are still in the files"
    assert TAG.search(t.rows["texts"][-1][-1])[0] in on_disk, "the search for bytes finds nothing at all"


@move
def scrub(t):
    person = t.one(t.present()[:4])
    t.do(person, "scrub", unless=not person.operator)
