"""Putting an export's files together."""

from collections.abc import Mapping
from dataclasses import replace

from arena.exchange.inputs.context import InputContext
from arena.exchange.inputs.files import File
from arena.exchange.polis.comments import Comments, check_names, other_columns, read_comments
from arena.exchange.polis.finding import Export
from arena.exchange.polis.sign import sign_declared, sign_shown
from arena.exchange.polis.summary import read_summary
from arena.exchange.polis.votes import COLUMNS, MOST_VOTES, Count, Votes
from arena.exchange.problems import Problems, refuse
from arena.exchange.tables.rows import find_header, listed
from arena.features.importing.imported_debate import ImportedDebate, Responses, Step
from arena.messages import _, ngettext


def read(export: Export, context: InputContext) -> ImportedDebate:
    context.expect(filter(None, (export.comments, export.votes, export.summary, export.activity)))
    text, encoding = context.text(export.comments, context.options.encoding)
    comments = read_comments(text, export.comments.name, context.most_things)
    debate, summary, counts = ImportedDebate(skipped=comments.skipped), "", {}
    hidden = {key for key, each in comments.statements.items() if each.concealed}
    if export.activity:
        text = _text_beside(export.activity, encoding, context)
        again = read_comments(text, export.activity.name, context.most_things).statements
        hidden |= {key for key in comments.statements if key in again and again[key].concealed}
    if export.summary:
        summary = _text_beside(export.summary, encoding, context)
        read_summary(summary, export.summary.name, debate)
    if export.votes:
        counts = _counts(export.votes, comments, context, debate)
        declarations = [summary, *(file.opening() for file in (export.votes, export.format) if file)]
        sign = _sign(export.votes.name, declarations, counts, comments, context)
        debate.responses = [_responses(key, counts[key], sign) for key in sorted(counts)]
    else:
        note = _(
            "Votes: there is no votes.csv, so there are none to count. The tallies in {file} count a"
            " changed vote twice, and are left out. Import the whole folder or zip to get the votes."
        )
        debate.skipped.append(note.format(file=export.comments.name))
    unseen = _never_shown(comments, counts) - hidden
    rejected = _("Comments that are rejected or inactive, which arrive concealed: {n:,}")
    unvoted = _("Unmoderated comments that nobody but their author voted on, which arrive concealed: {n:,}")
    debate.skipped += [it.format(n=len(keys)) for it, keys in ((rejected, hidden), (unvoted, unseen)) if keys]
    # Ids, not rows, give the order, so that a sorted copy is the same export.
    for key, statement in sorted(comments.statements.items()):
        debate.statements.append(replace(statement, concealed=key in hidden or key in unseen))
    if export.others:
        note = _("Opinion groups, scores, data on each voter and whatever else is in {files}.")
        debate.skipped.append(note.format(files=listed([file.name for file in export.others])))
    return debate


def _text_beside(file: File, encoding_of_comments: str, context: InputContext) -> str:
    """It may be too short to show its encoding, and may not have been saved again with the comments."""
    head = file.head()
    is_legacy = head.decode("utf-8", "ignore").encode() != head and not encoding_of_comments.startswith("utf")
    return context.text(file, encoding_of_comments if is_legacy else None)[0]


def _never_shown(comments: Comments, counts: Mapping[str, Count]) -> set[str]:
    """Polis casts an author's vote on their own comment. An export without any vote tells nothing."""
    tallied = {key: sum(pair) for key, pair in comments.stated.items()}
    if not any(tallied.values()) and not any(any(count.cast) for count in counts.values()):
        return set()

    def was_shown(key: str) -> bool:
        if count := counts.get(key):
            # votes.csv may have been cut short.
            return count.has_other_voters or tallied.get(key, 0) > max(1, sum(count.cast))
        return key not in tallied or tallied[key] > 1

    return {key for key in comments.unmoderated if not was_shown(key)}


def _counts(
    file: File, comments: Comments, context: InputContext, debate: ImportedDebate
) -> dict[str, Count]:
    problems, header = Problems(file.name), find_header(file.opening(), COLUMNS)
    if header is None:
        file.check_is_text(MOST_VOTES)
        problem = _("No line names the columns comment-id, voter-id and vote. Restore Polis's own header.")
        problems.refuse(None, problem)
    check_names(header, (*COLUMNS, "timestamp"), problems)
    votes = Votes(header, problems)
    votes.read(context.numbers(file, MOST_VOTES), comments.statements)
    debate.skipped += [*_left_out(votes), *other_columns(header, COLUMNS, file.name)]
    found = sum(sum(count.cast[:2]) for count in votes.counts.values())
    tallied = sum(map(sum, comments.stated.values()))
    if found < tallied:
        debate.votes_held = found, tallied
        note = _(
            "{file} holds {found:,} of the {tallied:,} agrees and disagrees that are tallied beside the"
            " comments, so it may be incomplete. Only its own rows were counted."
        )
        context.notes.append(note.format(file=file.name, found=found, tallied=tallied))
    if votes.by_row:
        note = ngettext(
            "For {n:,} changed vote the times do not say which came last, so the later row was counted.",
            "For {n:,} changed votes the times do not say which came last, so the later row was counted.",
            votes.by_row,
        )
        context.notes.append(note)
    return votes.counts


def _sign(
    file: str, declarations: list[str], counts: Mapping[str, Count], comments: Comments, context: InputContext
) -> int:
    given = context.options.agree or sign_declared(declarations, context.name)
    shown = sign_shown(counts, comments.stated)
    if given and shown and given != shown:
        note = _("{given} counts as agree, by {source}, although the comments' tallies say {shown}.")
        source = "--agree" if context.options.agree else "vote-convention"
        context.notes.append(note.format(source=source, given=given, shown=shown))
    elif shown == -1 and not given:
        note = _("The tallies beside the comments show that -1 means agree here. --agree overrules that.")
        context.notes.append(note)
    if not (given or shown) and any(any(count.cast[:2]) for count in counts.values()):
        problem = _(
            "Whether 1 or -1 means agree cannot be told: Polis has written both, and the tallies beside"
            " the comments do not settle it. Give --agree 1, as in most exports, or --agree -1."
        )
        refuse(file, problem)
    return given or shown or 1


def _responses(key: str, count: Count, sign: int) -> Responses:
    def turned(ballots: tuple[int, ...]) -> tuple[int, int, int]:
        plus, minus, zero = ballots
        return (plus, minus, zero) if sign == 1 else (minus, plus, zero)

    return Responses(key, *turned(count.latest), tuple(Step(at, turned(each)) for at, each in count.steps))


def _left_out(votes: Votes) -> list[str]:
    counts = votes.counts.values()
    replaced = sum(sum(count.cast) - sum(count.latest) for count in counts)
    changed = ngettext(
        "{n:,} vote that its voter later replaced.", "{n:,} votes that their voters later replaced.", replaced
    )
    astray = ngettext(
        "{n:,} vote on a comment that is missing or has no text.",
        "{n:,} votes on comments that are missing or have no text.",
        votes.on_unknown_comments,
    )
    moves = _(
        "How the counts moved over time: timestamps are missing, or a spreadsheet has rounded them."
        " A voter's latest vote was told from what remains of the times, then from the order of the rows."
    )
    untimed = any(any(count.cast) and not count.steps for count in counts)
    notes = ((changed, replaced), (astray, votes.on_unknown_comments), (moves, untimed))
    always = _("Who cast each vote, and exactly when. Only the counts are kept.")
    return [always, *(note for note, applies in notes if applies)]
