"""The Python API: every operation, as a method of the person who calls it.

`python -m tools.generate` writes the lines that start with `import arena.`, and the list of methods.
"""

import os
from typing import Self

import arena.exchange.exporting
import arena.exchange.importing
import arena.exchange.participation
import arena.features.accounts.actions
import arena.features.accounts.my_data
import arena.features.accounts.views
import arena.features.claims.actions
import arena.features.claims.history
import arena.features.claims.revisions
import arena.features.debates.actions
import arena.features.debates.closing
import arena.features.debates.copying
import arena.features.debates.standing
import arena.features.debates.views
import arena.features.disputes.subtopics
import arena.features.disputes.views
import arena.features.evidence.actions
import arena.features.findings.actions
import arena.features.findings.views
import arena.features.groups.actions
import arena.features.groups.views
import arena.features.hosting.hosts
import arena.features.hosting.invitations
import arena.features.hosting.joining
import arena.features.hosting.mailing
import arena.features.hosting.roster
import arena.features.hosting.settings
import arena.features.hosting.views
import arena.features.inbox.actions
import arena.features.inbox.views
import arena.features.live.arrivals
import arena.features.live.feed
import arena.features.mail.addresses
import arena.features.mail.operating
import arena.features.moderation.concealing
import arena.features.moderation.erasure
import arena.features.moderation.members
import arena.features.moderation.notices
import arena.features.moderation.reports
import arena.features.notes.actions
import arena.features.notes.views
import arena.features.observations.views
import arena.features.operating.operators
import arena.features.operating.policy
import arena.features.people.feedback
import arena.features.polls.actions
import arena.features.polls.chart
import arena.features.polls.copying
import arena.features.polls.named
import arena.features.polls.views
import arena.features.polls.voting
import arena.features.posting.confirming
import arena.features.posting.drafts
import arena.features.posting.submitting
import arena.features.posting.unsealing
import arena.features.posting.views
import arena.features.quantities.views
import arena.features.reactions.actions
import arena.features.reactions.views
import arena.features.reading.bookmarks
import arena.features.reading.dealing
import arena.features.reading.detail
import arena.features.reading.map
import arena.features.reading.outline
import arena.features.reading.similar
import arena.features.reading.whole
import arena.features.relations.actions
import arena.features.rounds.actions
import arena.features.rounds.views
import arena.features.samples.consent
import arena.features.samples.views
import arena.features.sides.actions
import arena.features.themes.actions
import arena.features.themes.views
from arena.core.context import Session
from arena.core.json_values import to_json
from arena.core.limits import one_of
from arena.features.rounds.revealing import reveal_before_reading
from arena.messages import LANGUAGES, speaking
from arena.scaffold import open_store
from arena.scaffold import shown_location as shown_location

__all__ = ["Arena", "Participant", "to_json"]


class Participant(Session):
    """One named person. Get one from `Arena.participant`."""

    _before_reading = reveal_before_reading

    make_token = arena.features.accounts.actions.make_token
    revoke_token = arena.features.accounts.actions.revoke_token
    make_reset_link = arena.features.accounts.actions.make_reset_link
    my_data = arena.features.accounts.my_data.my_data
    account = arena.features.accounts.views.account
    set_kind = arena.features.claims.actions.set_kind
    offer_position = arena.features.claims.actions.offer_position
    withdraw = arena.features.claims.actions.withdraw
    history = arena.features.claims.history.history
    diff = arena.features.claims.history.diff
    revise = arena.features.claims.revisions.revise
    merge = arena.features.claims.revisions.merge
    propose = arena.features.claims.revisions.propose
    take = arena.features.claims.revisions.take
    decline = arena.features.claims.revisions.decline
    ask = arena.features.debates.actions.ask
    reword_question = arena.features.debates.actions.reword_question
    brief = arena.features.debates.actions.brief
    close_debate = arena.features.debates.actions.close_debate
    reopen_debate = arena.features.debates.actions.reopen_debate
    set_closing_time = arena.features.debates.closing.set_closing_time
    copy_debate = arena.features.debates.copying.copy_debate
    standing = arena.features.debates.standing.standing
    debates = arena.features.debates.views.debates
    debate = arena.features.debates.views.debate
    open_subtopic = arena.features.disputes.subtopics.open_subtopic
    disputes = arena.features.disputes.views.disputes
    suggest_subtopic = arena.features.disputes.views.suggest_subtopic
    describe = arena.features.evidence.actions.describe
    examine = arena.features.evidence.actions.examine
    accept_finding = arena.features.findings.actions.accept_finding
    reject_finding = arena.features.findings.actions.reject_finding
    fold = arena.features.findings.actions.fold
    findings = arena.features.findings.views.findings
    make_group = arena.features.groups.actions.make_group
    rename_group = arena.features.groups.actions.rename_group
    groups = arena.features.groups.views.groups
    group = arena.features.groups.views.group
    add_host = arena.features.hosting.hosts.add_host
    remove_host = arena.features.hosting.hosts.remove_host
    invite = arena.features.hosting.invitations.invite
    make_join_code = arena.features.hosting.invitations.make_join_code
    revoke_invitation = arena.features.hosting.invitations.revoke_invitation
    replace_invitation = arena.features.hosting.invitations.replace_invitation
    match_invitation = arena.features.hosting.invitations.match_invitation
    welcome = arena.features.hosting.joining.welcome
    accept_invitation = arena.features.hosting.joining.accept_invitation
    invite_by_mail = arena.features.hosting.mailing.invite_by_mail
    roster = arena.features.hosting.roster.roster
    set_visibility = arena.features.hosting.settings.set_visibility
    set_post_cap = arena.features.hosting.settings.set_post_cap
    require_each_answer = arena.features.hosting.settings.require_each_answer
    invitations = arena.features.hosting.views.invitations
    attendance = arena.features.hosting.views.attendance
    clear_inbox = arena.features.inbox.actions.clear_inbox
    inbox = arena.features.inbox.views.inbox
    arrivals = arena.features.live.arrivals.arrivals
    feed = arena.features.live.feed.feed
    mail = arena.features.mail.addresses.mail
    set_mail = arena.features.mail.addresses.set_mail
    remove_mail = arena.features.mail.addresses.remove_mail
    set_digest = arena.features.mail.addresses.set_digest
    outbox = arena.features.mail.operating.outbox
    send_test_mail = arena.features.mail.operating.send_test_mail
    retry_mail = arena.features.mail.operating.retry_mail
    conceal = arena.features.moderation.concealing.conceal
    restore = arena.features.moderation.concealing.restore
    erase = arena.features.moderation.erasure.erase
    erase_person = arena.features.moderation.erasure.erase_person
    erase_myself = arena.features.moderation.erasure.erase_myself
    scrub = arena.features.moderation.erasure.scrub
    remove_member = arena.features.moderation.members.remove_member
    readmit = arena.features.moderation.members.readmit
    hide_name = arena.features.moderation.members.hide_name
    notices = arena.features.moderation.notices.notices
    report = arena.features.moderation.reports.report
    dismiss_report = arena.features.moderation.reports.dismiss_report
    reports = arena.features.moderation.reports.reports
    write_note = arena.features.notes.actions.write_note
    quote = arena.features.notes.actions.quote
    notes = arena.features.notes.views.notes
    observe = arena.features.observations.views.observe
    operators = arena.features.operating.operators.operators
    remove_operator = arena.features.operating.operators.remove_operator
    policy = arena.features.operating.policy.policy
    set_policy = arena.features.operating.policy.set_policy
    allow_asking = arena.features.operating.policy.allow_asking
    send_feedback = arena.features.people.feedback.send_feedback
    open_poll = arena.features.polls.actions.open_poll
    reword_poll = arena.features.polls.actions.reword_poll
    close_poll = arena.features.polls.actions.close_poll
    set_poll_deadline = arena.features.polls.actions.set_poll_deadline
    chart = arena.features.polls.chart.chart
    ask_again = arena.features.polls.copying.ask_again
    named_ballots = arena.features.polls.named.named_ballots
    polls = arena.features.polls.views.polls
    poll = arena.features.polls.views.poll
    results = arena.features.polls.views.results
    vote = arena.features.polls.voting.vote
    confirm = arena.features.posting.confirming.confirm
    confirm_all = arena.features.posting.confirming.confirm_all
    join = arena.features.posting.drafts.join
    cut = arena.features.posting.drafts.cut
    overrule_draft_link = arena.features.posting.drafts.overrule_draft_link
    move_lead = arena.features.posting.drafts.move_lead
    undo_edit = arena.features.posting.drafts.undo_edit
    discard = arena.features.posting.drafts.discard
    leave = arena.features.posting.drafts.leave
    resume = arena.features.posting.drafts.resume
    submit = arena.features.posting.submitting.submit
    add_evidence = arena.features.posting.submitting.add_evidence
    add_mechanism = arena.features.posting.submitting.add_mechanism
    add_assumption = arena.features.posting.submitting.add_assumption
    add_counterexample = arena.features.posting.submitting.add_counterexample
    challenge = arena.features.posting.submitting.challenge
    rephrase = arena.features.posting.submitting.rephrase
    reply_instead = arena.features.posting.submitting.reply_instead
    unseal = arena.features.posting.unsealing.unseal
    draft = arena.features.posting.views.draft
    drafts = arena.features.posting.views.drafts
    split = arena.features.posting.views.split
    quantities = arena.features.quantities.views.quantities
    react = arena.features.reactions.actions.react
    reactions = arena.features.reactions.views.reactions
    mark_read = arena.features.reading.bookmarks.mark_read
    unseen = arena.features.reading.dealing.unseen
    claim = arena.features.reading.detail.claim
    relation = arena.features.reading.detail.relation
    debate_map = arena.features.reading.map.debate_map
    outline = arena.features.reading.outline.outline
    search = arena.features.reading.outline.search
    similar = arena.features.reading.similar.similar
    whole_debate = arena.features.reading.whole.whole_debate
    link = arena.features.relations.actions.link
    reject = arena.features.relations.actions.reject
    change_relation = arena.features.relations.actions.change_relation
    file_reply = arena.features.relations.actions.file_reply
    open_round = arena.features.rounds.actions.open_round
    set_reveal_time = arena.features.rounds.actions.set_reveal_time
    reveal_round = arena.features.rounds.actions.reveal_round
    sealed_posts = arena.features.rounds.views.sealed_posts
    allow_samples = arena.features.samples.consent.allow_samples
    deny_samples = arena.features.samples.consent.deny_samples
    author_samples = arena.features.samples.views.author_samples
    name_sides = arena.features.sides.actions.name_sides
    set_side = arena.features.sides.actions.set_side
    add_theme = arena.features.themes.actions.add_theme
    rename_theme = arena.features.themes.actions.rename_theme
    merge_themes = arena.features.themes.actions.merge_themes
    split_theme = arena.features.themes.actions.split_theme
    dismiss_theme = arena.features.themes.actions.dismiss_theme
    set_theme = arena.features.themes.actions.set_theme
    suggest_themes = arena.features.themes.actions.suggest_themes
    themes = arena.features.themes.views.themes
    export_debate = arena.exchange.exporting.export_debate
    import_debate = arena.exchange.importing.import_debate
    export_posts = arena.exchange.participation.export_posts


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
