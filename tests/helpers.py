"""Short ways to get words into a debate, and to look at what came of them."""

import json
from contextlib import contextmanager

import pytest

from arena.api import to_json
from tests.databases import contents


def accept(person, draft):
    return person.confirm(draft.id, {proposition.id: "accept" for proposition in draft.propositions})


def publish(person, draft):
    """Confirm a one-piece draft, and return its claim's id."""
    (claim,) = accept(person, draft).claims
    return claim.id


def say(person, debate, text, **how):
    """Publish a one-piece text, and return its claim's id."""
    return publish(person, person.submit(debate, text, **how))


def head(person, claim):
    (revision,) = person.history(claim).heads
    return revision


def reword(person, claim, text):
    return person.revise(claim, text, base=head(person, claim))


def ids(cards):
    return [card.id for card in cards]


def option_named(person, poll, text):
    (option,) = (option.id for option in person.poll(poll).options if option.text == text)
    return option


def vote_for(person, poll, text):
    return person.vote(poll, option_named(person, poll, text))


def cast(arena, poll, texts, first=0):
    """One ballot for each text, from voters numbered from `first`."""
    for number, text in enumerate(texts, first):
        vote_for(arena.participant(f"Voter {number}", holds_database=False), poll, text)


def ballots(options):
    return {option.text: option.ballots for option in options}


def every_view(reader):
    """All that a reader can be shown of the whole store, as JSON text. Searches aside."""
    shown = [reader.debates(limit=1000), reader.feed(limit=1000), reader.notices(), reader.drafts()]
    for debate in ids(shown[0].debates):
        whole = reader.whole_debate(debate)
        shown += [whole, reader.outline(debate), reader.disputes(debate), reader.history(debate)]
        shown += [reader.claim(claim.id) for claim in whole.claims]
        shown += [reader.relation(link.id) for link in whole.relations + whole.overruled_relations]
        for preference in getattr(whole.quantities.public_preference, "polls", []):
            poll = preference.poll.id
            shown += [reader.poll(poll), reader.results(poll), reader.chart(poll), reader.history(poll)]
    return json.dumps(to_json([*shown, reader.observe()]), ensure_ascii=False)


@contextmanager
def refused(db, error, match=None):
    """The block must raise `error` and leave every table as it was."""
    before = contents(db)
    with pytest.raises(error, match=match):
        yield
    assert contents(db) == before
