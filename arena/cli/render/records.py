"""What the store says about itself: the feed, the log of exceptions, and the observations."""

from arena.cli.console.screen import FAINT, Screen
from arena.cli.render.common import Renderers
from arena.cli.render.polls import cannot_compute
from arena.core.readings import CannotCompute
from arena.features.live.feed import Feed, Happening
from arena.features.moderation.erasure import Erasure
from arena.features.moderation.notices import Notice, Notices
from arena.features.observations.views import Abandonment, Durations, LowerBound, Observations
from arena.messages import N_, _, ngettext

_NOTICES = {
    "concealed": N_("{name} concealed {id}"),
    "restored": N_("{name} restored {id}"),
    "erased": N_("{name} erased the words of {id}"),
    "identity_erased": N_("{name} erased the identity of {id}"),
    "removed": N_("{name} removed {id} from the debate"),
    "readmitted": N_("{name} let {id} back in"),
}
_OBSERVATIONS = {
    "rephrase": N_("Drafts rephrased after “distorted”, of drafts answered"),
    "unused_text": N_("Characters in no proposition, of characters split"),
    "override": N_("Machine relations rejected or changed, of those that a person could reject"),
    "self_revision": N_("Claims revised by their author, of claims confirmed"),
    "unrelated": N_("Replies filed as unrelated, of replies filed"),
    "kept_whole": N_("Drafts of several pieces posted as one, of drafts of several pieces posted"),
    "refiled": N_("Claims moved out of the secretary's theme, of claims that it filed"),
    "abandonment": N_("Drafts left, of drafts shown and ended"),
    "left_without_typing": N_("People who left without typing"),
}


def show_happening(event: Happening, screen: Screen) -> None:
    screen.facts(event.at, event.action, event.subject, event.by, style="")


def show_notice(notice: Notice, screen: Screen) -> None:
    screen.facts(
        notice.at,
        _(_NOTICES[notice.action], name=notice.by, id=notice.person or notice.subject),
        notice.id,
        style="",
    )
    screen.quote(notice.reason)


def _show_feed(feed: Feed, screen: Screen) -> None:
    if not feed.events:
        screen.line(_("Nothing new has happened."))
    for event in feed.events:
        show_happening(event, screen)
    if feed.next:
        screen.line(_("To read on: --after {cursor}", cursor=feed.next), FAINT)


def _show_notices(listed: Notices, screen: Screen) -> None:
    if not listed.notices:
        screen.line(_("Nothing has been concealed or erased."))
    for notice in listed.notices:
        show_notice(notice, screen)


def _show_erasure(erasure: Erasure, screen: Screen) -> None:
    screen.line(
        ngettext(
            "Erased, with {n} stored text. The notice is {id}.",
            "Erased, with {n} stored texts. The notice is {id}.",
            erasure.texts_erased,
            id=erasure.id,
        )
    )
    if erasure.scrubbed:
        screen.line(_("The store's files were rewritten. Backups and copies of them were not."))
    else:
        screen.line(
            _("The bytes may linger in the store's files. With room and no readers, run: arena scrub")
        )
    if erasure.also_in:
        screen.line(
            _(
                "The same words are also in these, which were not touched: {ids}",
                ids=" ".join(erasure.also_in),
            )
        )


def _show_observations(observations: Observations, screen: Screen) -> None:
    screen.line(_("These describe the secretary. None has a threshold, and none steers anything."), FAINT)
    for key, meaning in _OBSERVATIONS.items():
        screen.heading(f"{_(meaning)} ({key})")
        observed = getattr(observations, key)
        if isinstance(observed, CannotCompute):
            screen.line(cannot_compute(observed))
            continue
        screen.line(_("{number} of {count}", number=observed.numerator, count=observed.denominator))
        if isinstance(observed, LowerBound):
            screen.line(observed.note, FAINT)
        if isinstance(observed, Abandonment):
            screen.line(_("Time to confirm: {times}", times=_durations(observed.seconds_to_confirm)), FAINT)


def _durations(times: Durations | CannotCompute) -> str:
    if isinstance(times, CannotCompute):
        return cannot_compute(times)
    return _("shortest {shortest} s, median {median} s, longest {longest} s", **vars(times))


RENDERERS: Renderers = {
    Feed: _show_feed,
    Notices: _show_notices,
    Erasure: _show_erasure,
    Observations: _show_observations,
}
