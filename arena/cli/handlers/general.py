"""The commands that are more than one call with the same arguments."""

import time
from collections.abc import Callable
from typing import Any

from arena.api import Participant, shown_location, to_json
from arena.cli.console import stdin
from arena.cli.context import Context, Exit
from arena.cli.handlers import confirming, splitting
from arena.cli.render import render
from arena.cli.render.disputes import show_suggestion
from arena.cli.render.records import show_happening
from arena.core.limits import excerpt
from arena.core.vocabulary import ID_PREFIXES, Description, Thing
from arena.demo import build_demo
from arena.errors import InvalidInput, NotFound
from arena.features.claims.history import branches_beside
from arena.features.posting.draft_state import split_alone
from arena.features.reading.outline import ClaimPage
from arena.messages import _, language

_FOLLOW_SECONDS = 0.5


def ask(context: Context, **arguments: Any) -> str:
    if context.store_is_missing:
        # A refused question must not leave a new, empty store behind.
        with context.rehearsal() as empty:
            empty.participant(context.name).ask(**arguments)
    return context.open(create=True).participant(context.name).ask(**arguments)


def open_subtopic(context: Context, dispute: str, question: str | None = None) -> str:
    suggestion = context.me.suggest_subtopic(dispute)
    show_suggestion(suggestion, context.aside)
    context.aside.prompt(_("Open it as a debate of its own? Type y to open it:"))
    if confirming.next_answer(context)[0] != confirming.YES:
        raise InvalidInput(_("No subtopic was opened. The discussion stays where it is."))
    return context.me.open_subtopic(
        dispute, reasons_shown=True, question=question, wording=suggestion.wording
    )


def add_evidence(context: Context, **arguments: Any) -> object:
    descriptions = _take_descriptions(arguments)
    return context.me.add_evidence(**arguments, descriptions=descriptions)


def describe(context: Context, claim: str, **arguments: Any) -> str:
    return context.me.describe(claim, _take_descriptions(arguments))


def resume(context: Context, draft: str) -> object:
    return confirming.confirm(context, context.me.resume(draft).id)


def take(context: Context, proposal: str, **arguments: Any) -> str:
    revision = context.me.take(proposal, **arguments)
    if branches := branches_beside(context.me, revision):
        context.aside.line(_("It was proposed for older words, so the claim now has branches."))
        context.aside.advice(_("To merge them: arena merge {ids} TEXT", ids=" ".join(branches)))
    return revision


def open_poll(context: Context, **arguments: Any) -> object:
    return context.me.poll(context.me.open_poll(**arguments))


def reword_poll(context: Context, poll: str, **arguments: Any) -> object:
    context.me.reword_poll(poll, **arguments)
    return context.me.poll(poll)


def ask_again(context: Context, **arguments: Any) -> object:
    return context.me.poll(context.me.ask_again(**arguments))


def set_poll_deadline(context: Context, **arguments: Any) -> object:
    return context.me.poll(context.me.set_poll_deadline(**arguments))


def close_poll(context: Context, poll: str) -> object:
    return context.me.results(context.me.close_poll(poll))


def outline(context: Context, mark_read: bool, **arguments: Any) -> object:
    return _read(context, context.me.outline(**arguments), mark_read)


def search(context: Context, mark_read: bool, **arguments: Any) -> object:
    found = context.me.search(**arguments)
    if context.me.debate(found.debate, limit=1).subtopics:
        context.aside.line(_("Subtopics were not searched. Search each by its own id."))
    return _read(context, found, mark_read)


def show(context: Context, thing: str) -> object:
    me = context.me
    views: dict[Thing, Callable[[str], object]] = {
        Thing.CLAIM: me.claim,
        Thing.RELATION: me.relation,
        Thing.POLL: me.poll,
        Thing.DEBATE: me.debate,
        Thing.UTTERANCE: me.draft,
    }
    for type_, view in views.items():
        if thing.startswith(ID_PREFIXES[type_]):
            return view(thing)
    raise NotFound(_("No claim, relation, poll, debate or draft has the id {id}.", id=excerpt(thing)))


def observe(context: Context, **arguments: Any) -> object:
    return _even_without_a_store(context, lambda me: me.observe(**arguments))


def debates(context: Context, **arguments: Any) -> object:
    return _even_without_a_store(context, lambda me: me.debates(**arguments))


def feed(context: Context, follow: bool, after: str | None = None, **arguments: Any) -> object:
    while True:
        page = context.me.feed(after=after, **arguments)
        if not follow:
            return page
        for event in page.events:
            if context.as_json:
                context.out.json(to_json(event))
            else:
                show_happening(event, context.out)
        context.out.flush()
        after = page.next
        if not page.events:
            time.sleep(_FOLLOW_SECONDS)


def scrub(context: Context) -> Exit:
    context.me.scrub()
    if context.as_json:
        context.out.json({"scrubbed": True})
    else:
        context.out.line(_("The store's files were rewritten. No erased byte is left in them."))
    return Exit()


def demo(context: Context) -> Exit:
    name = context.name
    built = build_demo(context.open(create=True), language.get())
    if context.as_json:
        context.show(built)
        return Exit()
    reader = context.open().participant(name)
    whole = reader.whole_debate(built.id)
    render(whole, context.out)
    context.out.heading(_("This debate and its people are invented. To look around:"))
    with context.out.indented():
        for command in (
            f"show {whole.claims[0].id}",
            f"view {built.child}",
            f"chart {built.poll}",
            "observe",
        ):
            context.out.parts([(f"arena {command}", "")])
    context.out.line(
        _("The store is {path}. Name it with --db or ARENA_DB.", path=shown_location(context.path))
    )
    return Exit()


def split(context: Context, jsonl: bool, secretary: str = "rules", **arguments: Any) -> object:
    splitting.require_secretary(secretary)
    if jsonl == ("text" in arguments) or (jsonl and stdin.is_a_person()):
        raise InvalidInput(_("Give either a TEXT, or --jsonl with lines on standard input."))
    if not jsonl:
        return split_alone(arguments["text"])
    for row in splitting.split_lines(arguments.get("encoding")):
        context.out.json(row)
    return Exit()


def samples(context: Context, **arguments: Any) -> Exit:
    from arena.cli.handlers import samples

    return samples.samples(context, **arguments)


def evaluate(context: Context, **arguments: Any) -> Exit:
    from arena.cli.handlers import samples

    return samples.evaluate(context, **arguments)


def stress(context: Context, **arguments: Any) -> Exit:
    from arena.cli.handlers import stress

    return stress.stress(context, **arguments)


def secretary(context: Context, **options: Any) -> Exit:
    from arena.cli.handlers import working

    return working.secretary(context, **options)


def group(context: Context, **options: Any) -> Exit:
    from arena.cli.handlers import grouping

    return grouping.group(context, **options)


def rebuild(context: Context) -> Exit:
    from arena.cli.handlers import working

    return working.rebuild(context)


def _take_descriptions(arguments: dict[str, Any]) -> dict[str, str]:
    return {name: arguments.pop(name) for name in Description if name in arguments}


def _read(context: Context, page: ClaimPage, mark_read: bool) -> ClaimPage:
    if mark_read:
        context.me.mark_read(page.debate, [claim.id for claim in page.claims])
    return page


def _even_without_a_store(context: Context, view: Callable[[Participant], object]) -> object:
    """Reading never creates a store. A missing one reads as empty, and says that it is missing."""
    if not context.store_is_missing:
        return view(context.me)
    with context.rehearsal() as empty:
        result = view(empty.participant(context.name))
    context.aside.line(_("There is no store at {path}.", path=context.path))
    return result


HANDLERS: dict[str, Callable[..., Any]] = {
    handler.__name__: handler
    for handler in (
        ask,
        open_subtopic,
        add_evidence,
        describe,
        confirming.confirm,
        resume,
        take,
        open_poll,
        reword_poll,
        ask_again,
        set_poll_deadline,
        close_poll,
        outline,
        search,
        show,
        observe,
        debates,
        feed,
        scrub,
        demo,
        split,
        samples,
        evaluate,
        stress,
        secretary,
        group,
        rebuild,
    )
}
