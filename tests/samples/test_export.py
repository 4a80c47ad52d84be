import pytest

from arena import Arena
from arena.api import to_json
from arena.errors import NotAllowed
from arena.features.samples.consent import allow_samples, deny_samples
from arena.features.samples.views import author_samples
from tests.helpers import accept, say

CAUSE = "Taxis are dear, so people walk home."


def exported(person):
    return to_json(author_samples(person).samples)


def texts(person):
    return {sample["text"] for sample in exported(person)}


def test_each_person_is_out_until_they_opt_in_and_their_latest_choice_counts(debate, host, ann, bob):
    say(ann, debate, "Buses are warm.")
    say(bob, debate, "Buses are slow.")
    assert "Nobody is opted in" in author_samples(host).why_empty
    allow_samples(ann)
    assert texts(host) == {"Buses are warm."}
    allow_samples(bob)
    deny_samples(ann)
    assert texts(host) == {"Buses are slow."}
    allow_samples(ann)
    assert texts(host) == {"Buses are warm.", "Buses are slow."}
    assert author_samples(host).why_empty is None


def test_a_choice_is_not_in_the_feed(debate, host, ann):
    before = host.feed()
    allow_samples(ann)
    deny_samples(ann)
    assert host.feed() == before


def test_a_sample_holds_the_cuts_and_nothing_that_names_anyone(debate, host, ann):
    allow_samples(ann)
    draft = ann.submit(debate, CAUSE)
    accept(ann, draft)
    (sample,) = exported(host)
    assert sample.pop("id") not in draft.id
    assert sample == {
        "lang": "en",
        "text": CAUSE,
        "units": [list(each.span) for each in draft.propositions if each.piece],
        "links": [{"from": 0, "to": 1, "kind": "cause"}],
        "labelled_by": "author",
        "origin": {"secretary": draft.secretary, "cuts": "confirmed"},
    }


def test_a_join_or_a_cut_is_a_correction_and_the_authors_units_are_exported(debate, host, ann):
    allow_samples(ann)
    accept(ann, ann.join(ann.submit(debate, CAUSE).id, 1))
    accept(ann, ann.cut(ann.submit(debate, "车少人多").id, 2))
    assert {s["lang"]: (len(s["units"]), s["links"], s["origin"]["cuts"]) for s in exported(host)} == {
        "en": (1, [], "corrected"),
        "zh": (2, [], "corrected"),
    }


def test_a_link_that_the_author_rejected_is_not_their_label(debate, host, ann):
    allow_samples(ann)
    accept(ann, ann.overrule_draft_link(ann.submit(debate, CAUSE).id, 1))
    (cause,) = accept(ann, ann.submit(debate, CAUSE)).relations
    (contrast,) = accept(ann, ann.submit(debate, "Buses are warm, but they are slow.")).relations
    assert sorted(link["kind"] for s in exported(host) for link in s["links"]) == ["cause", "contrast"]
    ann.reject(cause.id)
    ann.change_relation(contrast.id, "related_to")
    assert [(s["links"], s["origin"]["cuts"]) for s in exported(host)] == [([], "confirmed")] * 3


def test_unpublished_drafts_stay_private(debate, host, ann):
    allow_samples(ann)
    ann.submit(debate, "This one waits.")
    ann.leave(ann.submit(debate, "This one was left.").id)
    rephrased = ann.rephrase(ann.submit(debate, "This one was replaced.").id, "This one is public.")
    assert "published nothing" in author_samples(host).why_empty
    accept(ann, rephrased)
    assert texts(host) == {"This one is public."}


def test_concealing_or_erasing_one_piece_withholds_the_whole_text(debate, host, ann):
    allow_samples(ann)
    claim = accept(ann, ann.submit(debate, CAUSE)).claims[0].id
    host.conceal(claim, "Abuse")
    assert "erased or concealed" in author_samples(host).why_empty
    host.restore(claim, "A mistake")
    assert texts(host) == {CAUSE}
    host.erase(claim, "On request")
    assert texts(host) == set()


def test_an_erased_persons_consent_lapses_and_a_namesake_does_not_revive_it(arena, debate, host, ann):
    allow_samples(ann)
    say(ann, debate, "Buses are warm.")
    host.erase_person("Ann", "On request")
    assert texts(host) == set()
    allow_samples(arena.participant("Ann"))
    assert texts(host) == set()


def test_only_the_operator_exports(arena):
    with pytest.raises(NotAllowed):
        author_samples(arena.participant("Ann", holds_database=False))


def test_the_order_is_not_the_exporters_and_not_that_of_writing():
    orders = set()
    for _store in range(3):
        with Arena(":memory:") as arena:
            ann = arena.participant("Ann")
            debate = ann.ask("Which route?")
            allow_samples(ann)
            for number in range(15):
                say(ann, debate, f"Route {number} is late.")
            assert exported(ann) == exported(arena.participant("Bob"))
            orders.add(tuple(sample["text"] for sample in exported(ann)))
    assert len(orders) == 3


@pytest.mark.parametrize(
    ("text", "lang"), [("我们改用 Python 了", "zh"), ("バスは遅い", "und"), ("Автобус", "und"), ("42", "und")]
)
def test_the_language_is_guessed_from_the_script(debate, ann, text, lang):
    allow_samples(ann)
    say(ann, debate, text)
    assert exported(ann)[0]["lang"] == lang
