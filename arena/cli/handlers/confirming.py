"""The confirming dialogue: one answer for each proposition, and nothing taken for granted."""

import unicodedata

from arena.cli.console import stdin
from arena.cli.context import Context
from arena.cli.render.drafts import show_proposition, show_round, show_split
from arena.core.vocabulary import DraftState
from arena.errors import InvalidInput, WrongState
from arena.features.posting.confirming import ACCEPT, DISTORTED, Confirmation
from arena.features.posting.draft_state import Draft
from arena.features.posting.views import own_name_in
from arena.messages import _

YES, NO, LEAVE, JOIN, CUT, UNLINK = "y", "n", "q", "j", "c", "x"

_LONG_FORMS = {"yes": YES, "是": YES, "no": NO, "否": NO, "quit": LEAVE}


def confirm(context: Context, draft: str) -> Confirmation:
    current = context.me.draft(draft)
    # With no answers this writes nothing; it refuses now what would be refused after all the questions.
    context.me.confirm(draft, {})
    try:
        outcome = _ask_about(context, current)
        while outcome.state == DraftState.DISTORTED and stdin.is_a_person():
            context.aside.line()
            context.aside.prompt(_("Say it in other words, or press Enter to do that later:"))
            if not (words := stdin.read_line()):
                break
            try:
                current = context.me.rephrase(current.id, words)
            except InvalidInput as refusal:
                context.aside.line(str(refusal))
            else:
                outcome = _ask_about(context, current)
    except KeyboardInterrupt:
        raise KeyboardInterrupt(
            _("Interrupted. The draft is kept: arena confirm {id}", id=current.id)
        ) from None
    if outcome.state == DraftState.WAITING:
        if context.as_json:
            context.show(outcome)
        raise WrongState(
            _(
                "A proposition has no answer, so nothing was published. The draft waits: arena confirm {id}",
                id=current.id,
            )
        )
    return outcome


def next_answer(context: Context) -> tuple[str | None, str]:
    """The first word of the next line and the rest of it. None at the end of the input."""
    line = stdin.read_line()
    if line is None or not stdin.is_a_person():
        context.aside.line()
    if line is None:
        return None, ""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    # A Chinese input method may type full-width letters.
    word = unicodedata.normalize("NFKC", word).lower()
    word = _LONG_FORMS.get(word, word)
    # "y, but..." is not a yes.
    return (word, rest) if word in (CUT, UNLINK) or not rest else ("", "")


def _ask_about(context: Context, draft: Draft) -> Confirmation:
    answers: dict[str, str] = {}
    _introduce(context, draft)
    _explain_keys(context, draft)
    while unanswered := [proposition for proposition in draft.propositions if proposition.id not in answers]:
        proposition = unanswered[0]
        show_proposition(draft, proposition, context.aside)
        context.aside.prompt(_("Is this what you mean? [y/n/q]"))
        word, rest = next_answer(context)
        if word in (YES, NO):
            answers[proposition.id] = ACCEPT if word == YES else DISTORTED
        elif word == LEAVE:
            context.me.confirm(draft.id, answers)
            return Confirmation(context.me.leave(draft.id), DraftState.LEFT)
        elif word and (edited := _edit(context, draft, proposition.piece, word, rest)):
            # An answer stands only for a proposition that is still there, and the author has the last word.
            draft = edited
            answers = {each.id: answers[each.id] for each in draft.propositions if each.id in answers}
            if len(answers) == len(draft.propositions):
                answers.popitem()
            _introduce(context, draft)
        elif word is None or not stdin.is_a_person():
            # A script's later lines were meant for later propositions, so they cannot fill this gap.
            break
        else:
            context.aside.line(_("This proposition still needs an answer. Type one of these, then Enter:"))
            _explain_keys(context, draft)
    if DISTORTED in answers.values() or len(answers) == len(draft.propositions):
        return context.me.confirm(draft.id, answers)
    return Confirmation(draft.id, DraftState.WAITING)


def _edit(context: Context, draft: Draft, piece: int | None, word: str, rest: str) -> Draft | None:
    number, kind = [*rest.split(maxsplit=1), "", ""][:2]
    try:
        if word == JOIN and piece is not None:
            return context.me.join(draft.id, piece)
        if word == CUT and rest:
            return context.me.cut(draft.id, rest)
        if word == UNLINK and number.isdecimal():
            return context.me.overrule_draft_link(draft.id, int(number[:9]), kind or None)
    except InvalidInput as refusal:
        if not stdin.is_a_person():
            raise
        context.aside.line(str(refusal))
    return None


def _introduce(context: Context, draft: Draft) -> None:
    show_split(draft, context.aside)
    context.aside.line()
    name = own_name_in(context.me, draft.debate)
    if draft.round:
        said = _(
            "If you accept every proposition, your whole text is sealed, and revealed under the name {name}.",
            name=name,
        )
    else:
        said = _(
            "If you accept every proposition, your whole text becomes public under the name {name}.",
            name=name,
        )
    context.aside.line(said)
    if draft.round:
        show_round(draft.round, context.aside)


def _explain_keys(context: Context, draft: Draft) -> None:
    keys = [
        ("y", _("yes, that is what I mean")),
        ("n", _("no, this distorts me")),
        ("q", _("leave; nothing is published")),
    ]
    if draft.cuts:
        keys.append(("j", _("join this piece with the next")))
    keys.append(("c WORDS", _("cut just before these words")))
    if draft.links:
        keys.append(("x N [KIND]", _("reject link N, or give it another kind")))
    with context.aside.indented():
        context.aside.table(keys)
