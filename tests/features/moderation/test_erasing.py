import pytest

from arena import Arena
from arena.errors import InvalidInput, NotAllowed, NotFound, WrongState
from tests.databases import copy_store, stored_bytes
from tests.helpers import accept, every_view, head, ids, option_named, publish, refused, reword, say

SECRET = "Quokkazeal住址"
# As typed, and as the search index would hold it.
TRACES = ("Quokkazeal", "quokkazeal", "住址")


def traces_in(db):
    raw = stored_bytes(db)
    return [trace for trace in TRACES if trace.encode() in raw]


def chatter(person, debate, utterances):
    for number in range(utterances):
        words = (
            f"Quick route {number} stop q{stop}x{number} 住{chr(0x4E00 + number + stop)} is late."
            for stop in range(12)
        )
        accept(person, person.submit(debate, " ".join(words)))


@pytest.fixture(scope="module")
def grown(new_db):
    path = new_db()
    with Arena(path) as arena:
        cy = arena.participant("Cy")
        debate = arena.participant("Hana").ask("Night buses?")
        chatter(cy, debate, 25)
    return path, debate


def in_a_claim(ann, bob, debate):
    first = ann.submit(debate, f"{SECRET} was my first try")
    done = accept(ann, ann.rephrase(first.id, f"{SECRET} is late, so fares are high."))
    claim = done.claims[0].id
    ann.offer_position(claim)
    ann.open_poll(debate, "Which?", [claim, "Wait"])
    for dispute in (claim, done.relations[0].id):
        publish(bob, bob.challenge(dispute, "Show me"))
        bob.open_subtopic(dispute, reasons_shown=True)
    bob.propose(claim, f"{SECRET} is slow", base=head(bob, claim))
    reword(ann, claim, f"{SECRET} is very late")
    ann.leave(ann.submit(debate, f"As I said, {SECRET} is late").id)
    return claim


def in_an_utterance(ann, bob, debate):
    return accept(
        ann, ann.submit(debate, f"{SECRET} is late. " + "It is slow and dull and long, " * 400 + SECRET)
    ).id


def in_a_revision(ann, bob, debate):
    claim = say(ann, debate, "Buses are late")
    revision = reword(ann, claim, f"{SECRET} is late")
    reword(ann, claim, "Trams are late")
    return revision


def in_a_first_revision(ann, bob, debate):
    claim = say(ann, debate, f"{SECRET} is late")
    first = head(ann, claim)
    reword(ann, claim, "Trams are late")
    return first


def in_a_draft(ann, bob, debate):
    return ann.join(ann.submit(debate, f"{SECRET} is late. Fares are high.").id, 1).id


def in_a_taken_proposal(ann, bob, debate):
    claim = say(ann, debate, "Buses are late")
    proposal = bob.propose(claim, f"{SECRET} is late", base=head(bob, claim))
    ann.take(proposal)
    return proposal


def in_a_revision_from_a_proposal(ann, bob, debate):
    claim = say(ann, debate, "Buses are late")
    return ann.take(bob.propose(claim, f"{SECRET} is late", base=head(bob, claim)))


def in_a_description_of_two_pieces(ann, bob, debate):
    target = say(bob, debate, "Buses are late")
    draft = ann.add_evidence(
        target, "Ten were late. Two were lost.", role="supports", descriptions={"source": SECRET}
    )
    first, second = accept(ann, ann.cut(draft.id, "Two were")).claims
    ann.set_kind(second.id, "evidence")
    ann.describe(second.id, {"source": "The council"})
    return first.id


def in_a_poll(ann, bob, debate):
    poll = ann.open_poll(debate, f"{SECRET}?", [SECRET, "No"])
    ann.reword_poll(poll, "Which?")
    return poll


def in_one_option(ann, bob, debate):
    poll = ann.open_poll(debate, "Which?", [SECRET, "No"])
    ann.reword_poll(poll, "Which one?", [SECRET, "Never"])
    return option_named(ann, poll, SECRET)


def in_a_subtopics_question(ann, bob, debate):
    claim = say(ann, debate, "Buses are late")
    publish(bob, bob.challenge(claim, "Show me"))
    child = bob.open_subtopic(claim, reasons_shown=True, question=f"{SECRET}?")
    bob.brief(child, f"About {SECRET}")
    return child


def in_a_reason(ann, bob, debate):
    return bob.link(say(ann, debate, "Yes"), "supports", say(ann, debate, "No"), reason=SECRET)


def in_a_note(ann, bob, debate):
    return bob.examine(say(ann, debate, "A count", kind="evidence"), "verified", note=SECRET)


def in_a_notice(ann, bob, debate):
    return ann.conceal(ann.ask("Rude?"), f"It names {SECRET}")


PLANTS = [plant for name, plant in globals().items() if name.startswith("in_")]


@pytest.mark.parametrize("plant", PLANTS)
def test_erased_bytes_are_gone_from_the_database_and_its_log(plant, grown, db):
    copy_store(grown[0], db)
    debate = grown[1]
    with Arena(db) as arena:
        ann, bob, operator = map(arena.participant, ("Ann", "Bob", "Olga"))
        target = plant(ann, bob, debate)
        # Later writing splits the pages on which the words lie.
        chatter(arena.participant("Di"), debate, 8)
        assert traces_in(db)
        erasure = operator.erase(target, "A court order")
        assert (traces_in(db), erasure.scrubbed, erasure.also_in) == ([], True, [])
        notice = bob.notices().notices[-1]
        assert (notice.id, notice.action, notice.by, notice.reason) == (
            erasure.id,
            "erased",
            "Olga",
            "A court order",
        )
        assert len(bob.search(debate, "quick route", limit=1000).claims) == 33 * 12


@pytest.mark.parametrize("plant", PLANTS)
def test_every_view_still_works_after_an_erasure_and_it_cannot_be_repeated(plant, db, host, ann, bob, debate):
    target = plant(ann, bob, debate)
    host.erase(target, "A court order")
    assert "Quokkazeal" not in every_view(ann)
    with refused(db, WrongState, "has erased"):
        host.erase(target, "A court order")


def test_an_erased_name_is_gone_and_its_bearer_stays_one_author(grown, db):
    copy_store(grown[0], db)
    debate = grown[1]
    with Arena(db) as arena:
        person, operator = arena.participant(SECRET), arena.participant("Olga")
        claims = [say(person, debate, text) for text in ("Buses are late", "Trams are late")]
        person.submit(debate, f"I am {SECRET}")
        for number in range(200):
            arena.participant(f"Q{number} with a name long enough to fill pages").mark_read(debate, claims)
        assert traces_in(db)
        assert operator.erase_person(SECRET, "On request").scrubbed
        assert traces_in(db) == []
        first, second = (operator.claim(claim).claim for claim in claims)
        assert (first.author, first.text, first.author_id) == (
            "[erased person]",
            "Buses are late",
            second.author_id,
        )
        with pytest.raises(NotAllowed):
            person.withdraw(claims[0])


def test_erasing_one_revision_or_option_leaves_the_others(host, ann, bob, debate):
    host.erase(in_a_revision(ann, bob, debate), "Law")
    (card,) = host.search(debate, "trams").claims
    assert [r.text for r in host.history(card.id).revisions] == [
        "Buses are late",
        "[erased by the operator]",
        "Trams are late",
    ]
    host.erase(in_one_option(ann, bob, debate), "Law")
    (preference,) = host.quantities(debate).public_preference.polls
    assert preference.poll.question == "Which one?"
    assert {option.text for option in preference.poll.options} == {
        "[erased by the operator]",
        "Never",
        "None of these",
    }


def test_an_option_without_words_of_its_own_names_their_owner(db, host, ann, debate):
    position = say(ann, debate, "Run them", position=True)
    poll = ann.open_poll(debate, "Which?", [position, "Wait"])
    for text, why in (("Run them", position), ("None of these", "no words of its own")):
        with refused(db, InvalidInput, why):
            host.erase(option_named(host, poll, text), "Law")


@pytest.mark.parametrize("words", ["Sam stole the bus", "张三是骗子"])
def test_quotations_by_others_are_listed_and_the_reason_may_not_be_one(words, db, host, ann, bob, debate):
    claim, quoting = say(ann, debate, words), say(bob, debate, f"“{words}” is unkind")
    with refused(db, InvalidInput, "must not repeat"):
        host.erase(claim, f"It said {words}")
    assert quoting in host.erase(claim, "Libel").also_in
    assert ids(host.search(debate, words).claims) == [quoting]


def test_an_erased_draft_is_no_longer_offered_to_its_author(db, host, ann, debate):
    erased, kept = ann.submit(debate, SECRET), ann.submit(debate, "Buses are late")
    host.erase(erased.id, "Law")
    assert ids(ann.drafts().drafts) == [kept.id]
    with refused(db, WrongState, "has erased"):
        accept(ann, erased)


def test_erasing_a_person_needs_their_name_and_a_reason_without_it(db, host, ann, debate):
    say(ann, debate, "Buses are late")
    with refused(db, NotFound):
        host.erase_person("Nobody", "On request")
    with refused(db, InvalidInput, "must not repeat"):
        host.erase_person("Ann", "ann asked")
    assert host.erase_person("Ann", "We cannot keep it").also_in == []


def test_the_operator_can_appoint_a_host_only_once_the_last_is_erased(arena, db, ann, debate):
    with refused(db, NotAllowed):
        ann.add_host(debate, "Bob")
    ann.erase_person("Hana", "On request")
    with refused(db, NotAllowed):
        arena.participant("Bob", holds_database=False).add_host(debate, "Bob")
    ann.add_host(debate, "Bob")
    assert sorted(ann.debate(debate).hosts) == ["Bob", "[erased person]"]
