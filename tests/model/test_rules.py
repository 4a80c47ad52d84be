"""Random discussions, played on a real store and on a model of the rules.

ARENA_MODEL_RUNS sets how many are played, for a longer search.
"""

import os
from collections import Counter
from contextlib import ExitStack, suppress

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from arena import Participant
from arena.features.operating.verifying import HOLDS, verify_store
from tests.model.checks import Reading
from tests.model.moves import MOVES, confirm
from tests.model.table import NothingHappened, Table
from tests.model.world import Claim, Debate, Poll

RUNS = int(os.environ.get("ARENA_MODEL_RUNS", "10"))
MOST_BATCHES = 6
STEPS = 40
MOVES_IN_A_STEP = 4
STEPS_BETWEEN_FULL_READINGS = 20

# How many cards each move has in the deck, where that is not two.
CARDS = {"submit": 8, "vote": 6, "revise": 5, "examine": 5, "confirm": 4, "propose": 4, "link": 4}
CARDS |= {
    "add_evidence": 4,
    "reopen_debate": 3,
    "open_poll": 4,
    "merge": 3,
    "open_subtopic": 3,
    "withdraw": 4,
}
CARDS |= dict.fromkeys(("ask", "close_debate", "erase_person", "reword_question", "scrub"), 1)
DECK = [name for name in MOVES for _ in range(CARDS.get(name, 2))]

# The model has no worker and no files. tests/findings and tests/exchange have both.
APART = {"accept_finding", "reject_finding", "fold", "import_debate"}
# Nor has it members or accounts, or the views that only pages use. tests/web has those.
APART |= set(
    """accept_invitation account allow_samples arrivals attendance author_samples clear_inbox debate_map
    deny_samples dismiss_report erase_myself inbox invitations invite make_join_code make_reset_link
    make_token my_data polls readmit remove_member report reports revoke_invitation revoke_token
    set_closing_time set_post_cap set_visibility split standing unseen welcome""".split()
)
# Nor deadlines, named polls or repeats. tests/features/polls has those.
APART |= {"ask_again", "named_ballots", "set_poll_deadline"}
# Nor sides, reactions, or the pages' ways with a draft. tests/features has those.
APART |= set(
    "confirm_all discard move_lead name_sides react reactions require_each_answer set_side undo_edit".split()
)
# Nor groups, rounds or the operator's settings.
APART |= set(
    """allow_asking copy_debate group groups hide_name make_group match_invitation open_round operators policy
    remove_host remove_operator rename_group replace_invitation reveal_round roster sealed_posts set_policy
    set_reveal_time unseal""".split()
)
# Nor what hosts have about one person.
APART |= {"export_posts", "send_feedback"}
# Nor mail. tests/mail has that.
APART |= set("invite_by_mail mail outbox remove_mail retry_mail send_test_mail set_digest set_mail".split())
# Nor themes or notes.
APART |= set(
    """add_theme dismiss_theme merge_themes notes quote rename_theme reply_instead set_theme similar
    split_theme suggest_themes themes write_note""".split()
)

SITUATIONS = {
    *("readable claim", "concealed claim", "erased claim", "branches", "relation on an earlier wording"),
    *("disputed relation", "position with material", "verified", "unresolved", "people_differ"),
    *("hidden count", "count held back", "count on an earlier wording", "closed count"),
    *(
        f"{key} above zero"
        for key in ("rephrase", "unused_text", "override", "self_revision", "unrelated", "abandonment")
    ),
}


class Discussion(RuleBasedStateMachine):
    """Moves are dealt from a shuffled deck, since the rarer actions need many others before them."""

    def __init__(self, lend_db, tally, batch):
        super().__init__()
        self.lent = ExitStack()
        self.table = Table(self.lent.enter_context(lend_db()), tally)
        self.table.dice.seed(batch)
        self.deck, self.steps = [], 0

    @rule(seed=st.integers(0, 2**32))
    def play(self, seed):
        t = self.table
        self.steps += 1
        t.dice.seed(f"{seed} {t.dice.random()}")
        for _ in range(MOVES_IN_A_STEP):
            self._move()
        reading = Reading(t, t.someone())
        reading.observations()
        reading.debate(t.one(t.world.all(t.one([Debate, Claim, Poll])) or t.world.all(Debate)).debate)
        if self.steps % STEPS_BETWEEN_FULL_READINGS == 0:
            Reading(t, t.someone()).everything()
            assert verify_store(t.arena.participant("Anyone").store).result == HOLDS

    def _move(self):
        t = self.table
        self.deck = self.deck or t.dice.sample(DECK, len(DECK))
        name = "ask" if not t.world.all(Debate) else "submit" if not t.world.all(Claim) else self.deck.pop()
        if t.chance(0.5):
            t.spoiling = True
            with suppress(NothingHappened):
                MOVES[name](t)
        t.spoiling = False
        with suppress(NothingHappened):
            if (draft := MOVES[name](t)) and t.chance(0.7):
                confirm(t, draft)

    def teardown(self):
        self.table.close()
        self.lent.close()


def test_no_sequence_of_actions_breaks_a_rule(lend_db):
    tally = Counter()
    wanted = {
        *(("done", name) for name in vars(Participant) if not name.startswith("_") and name not in APART),
        *(("refused", name) for name in MOVES),
        *(("met", name) for name in SITUATIONS),
    }
    # Play goes on until the rarest situation has come up, since a rule that was never met is untested.
    for batch in range(MOST_BATCHES):
        run_state_machine_as_test(
            lambda batch=batch: Discussion(lend_db, tally, batch),
            # A smaller seed is no simpler a discussion, so there is nothing to shrink.
            settings=settings(
                max_examples=RUNS,
                stateful_step_count=STEPS,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            ),
        )
        if not (missing := wanted - set(+tally)):
            break
    assert not missing
