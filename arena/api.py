"""The Python API: every action and view, as a method of the person who calls it."""

import os
from typing import Self

from arena.core.context import Session
from arena.core.json_values import to_json
from arena.core.limits import one_of
from arena.exchange import exporting, importing
from arena.features.claims import actions as claims
from arena.features.claims import history, revisions
from arena.features.debates import actions as debates
from arena.features.debates import views as debate_views
from arena.features.disputes import subtopics
from arena.features.disputes import views as disputes
from arena.features.evidence import actions as evidence
from arena.features.findings import actions as findings
from arena.features.findings import views as finding_views
from arena.features.live import feed
from arena.features.moderation import concealing as moderation
from arena.features.moderation import erasure, notices
from arena.features.observations import views as observations
from arena.features.polls import actions as polls
from arena.features.polls import chart, voting
from arena.features.polls import views as poll_views
from arena.features.posting import confirming, drafts, submitting
from arena.features.posting import views as draft_views
from arena.features.quantities import views as quantities
from arena.features.reading import bookmarks, detail, outline, whole
from arena.features.relations import actions as relations
from arena.messages import LANGUAGES, speaking
from arena.scaffold import open_store
from arena.scaffold import shown_location as shown_location

__all__ = ["Arena", "Participant", "to_json"]


class Participant(Session):
    """One named person. Get one from `Arena.participant`."""

    ask = debates.ask
    reword_question = debates.reword_question
    brief = debates.brief
    add_host = debates.add_host
    close_debate = debates.close_debate
    reopen_debate = debates.reopen_debate

    submit = submitting.submit
    add_evidence = submitting.add_evidence
    add_mechanism = submitting.add_mechanism
    add_assumption = submitting.add_assumption
    add_counterexample = submitting.add_counterexample
    challenge = submitting.challenge
    rephrase = submitting.rephrase
    join = drafts.join
    cut = drafts.cut
    overrule_draft_link = drafts.overrule_draft_link
    leave = drafts.leave
    resume = drafts.resume
    confirm = confirming.confirm

    set_kind = claims.set_kind
    offer_position = claims.offer_position
    withdraw = claims.withdraw
    describe = evidence.describe
    examine = evidence.examine

    link = relations.link
    reject = relations.reject
    change_relation = relations.change_relation
    file_reply = relations.file_reply

    accept_finding = findings.accept_finding
    reject_finding = findings.reject_finding
    fold = findings.fold

    revise = revisions.revise
    merge = revisions.merge
    propose = revisions.propose
    take = revisions.take
    decline = revisions.decline

    open_subtopic = subtopics.open_subtopic
    open_poll = polls.open_poll
    reword_poll = polls.reword_poll
    close_poll = polls.close_poll
    vote = voting.vote
    mark_read = bookmarks.mark_read

    import_debate = importing.import_debate
    export_debate = exporting.export_debate

    conceal = moderation.conceal
    restore = moderation.restore
    erase = erasure.erase
    erase_person = erasure.erase_person
    scrub = erasure.scrub

    debates = debate_views.debates
    debate = debate_views.debate
    whole_debate = whole.whole_debate
    search = outline.search
    outline = outline.outline
    claim = detail.claim
    relation = detail.relation
    diff = history.diff
    history = history.history
    draft = draft_views.draft
    drafts = draft_views.drafts
    suggest_subtopic = disputes.suggest_subtopic
    disputes = disputes.disputes
    findings = finding_views.findings
    quantities = quantities.quantities
    poll = poll_views.poll
    results = poll_views.results
    chart = chart.chart
    observe = observations.observe
    notices = notices.notices
    feed = feed.feed


class Arena:
    """An open store. Whoever can open it is trusted: names are taken as given."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True, language: str = "en") -> None:
        self._language = one_of(language, LANGUAGES)
        with speaking(language):
            self._store = open_store(os.fspath(path), create=create)

    def participant(
        self, name: str, *, language: str | None = None, holds_database: bool = True
    ) -> Participant:
        """Act as `name`. Without `holds_database` they cannot erase, and see open counts only in steps."""
        return Participant(
            self._store, name, language=language or self._language, holds_database=holds_database
        )

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()
