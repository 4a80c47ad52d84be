"""Finding an export's files by what they hold, and putting them together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from arena.exchange.inputs.context import InputContext
from arena.exchange.inputs.decoding import loosely_decoded, refuse_binary
from arena.exchange.inputs.files import File
from arena.exchange.polis import comments as words
from arena.exchange.polis.sign import sign_shown
from arena.exchange.polis.summary import is_summary, read_summary
from arena.exchange.polis.votes import Count, Votes, count_votes
from arena.exchange.problems import Problems
from arena.exchange.tables.rows import find_header, listed
from arena.features.importing.imported_debate import ImportedDebate, Responses, Step
from arena.messages import _, ngettext

_VOTE_COLUMNS = ("commentid", "voterid", "vote")
_POLIS_ONLY = ("moderated", "agrees", "authorid")
_TABLE_NAME = re.compile(r".*\.(?:csv|tsv|txt|tab)|[^.]*", re.IGNORECASE)
# A file that has the name but not the content is an error to report, not a file to pass over.
_ROLE_NAME = re.compile(
    r"(?:.*[-_ ])?(?<!participant.)(?<!participants.)(comments|votes|summary)"
    r"(?: ?\(\d+\))?\.(?:[ct]sv|xlsx?|ods)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Export:
    comments: File
    votes: File | None
    summary: File | None
    others: Sequence[File]


def find_export(files: Sequence[File], name: str, *, insist: bool) -> Export | None:
    """None if these are not Polis's files. Of nested exports, the outer one is read."""
    roles = [(file, _role(file, alone=len(files) == 1)) for file in files]
    evident = [file for file, role in roles if role in ("comments", "votes")]
    if not evident and not insist:
        return None
    level = min((len(file.folders) for file in evident or files), default=0)
    here = [(file, role) for file, role in roles if len(file.folders) == level]

    def only(role: str, *less_sure: str) -> File | None:
        for wanted in (role, *less_sure):
            found = [file for file, its in here if its == wanted]
            if len(found) > 1:
                Problems(name).refuse(
                    None,
                    _(
                        "It holds more than one Polis export: {files}. Import one at a time.",
                        files=listed(["/".join((*file.folders[-1:], file.name)) for file in found]),
                    ),
                )
            if found:
                return found[0]
        return None

    comments = only("comments", "bare comments", "named comments")
    if comments is None and insist and len(files) == 1 and not evident:
        comments = files[0]
    if comments is None:
        Problems(name).refuse(
            None,
            _("Polis's comments.csv is missing. Import the folder or zip that holds it beside votes.csv."),
        )
    here = [(file, role) for file, role in here if file.folders == comments.folders]
    votes, summary = only("votes", "named votes"), only("named summary", "summary")
    return Export(
        comments, votes, summary, [file for file in files if file not in (comments, votes, summary)]
    )


def _role(file: File, *, alone: bool) -> str | None:
    named = _ROLE_NAME.fullmatch(file.name)
    by_name = f"named {named[1].lower()}" if named and not alone else None
    if file.open is None or not (alone or _TABLE_NAME.fullmatch(file.name)):
        return by_name
    head = _head(file)
    if find_header(head, _VOTE_COLUMNS):
        return "votes"
    if header := find_header(head, words.NEEDED):
        # Other tools borrow these two names for a plain table.
        return "comments" if any(header.find(name) is not None for name in _POLIS_ONLY) else "bare comments"
    return by_name or ("summary" if is_summary(head) else None)


def _head(file: File) -> str:
    head = file.head()
    return "".join(loosely_decoded([head[:32_768]], head))


def read(export: Export, context: InputContext) -> ImportedDebate:
    context.expect(file for file in (export.comments, export.votes, export.summary) if file)
    text, encoding = context.text(export.comments, context.options.encoding)
    comments = words.read_comments(text, export.comments.name)
    # Ids, not rows, give the order, so that a sorted copy is the same export.
    keys = sorted(comments.statements)
    debate = ImportedDebate(statements=[comments.statements[key] for key in keys], skipped=comments.skipped)
    if export.summary:
        read_summary(_summary_text(export.summary, encoding, context), export.summary.name, debate)
    if export.votes:
        _add_votes(export.votes, comments, context, debate)
    else:
        debate.skipped.append(
            _(
                "Votes: there is no votes.csv, so there are none to count. The tallies in {file} count a"
                " changed vote twice, and are left out. Import the whole folder or zip to get the votes.",
                file=export.comments.name,
            )
        )
    if export.others:
        debate.skipped.append(
            _(
                "Opinion groups, scores, data on each voter and whatever else is in {files}.",
                files=listed([file.name for file in export.others]),
            )
        )
    return debate


def _summary_text(file: File, encoding_of_comments: str | None, context: InputContext) -> str:
    """It is too short to show its own encoding, but it may not have been saved again with the comments."""
    head = file.head()
    is_utf8 = head.decode("utf-8", "ignore").encode() == head
    return context.text(file, None if is_utf8 else encoding_of_comments)[0]


def _add_votes(file: File, comments: words.Comments, context: InputContext, debate: ImportedDebate) -> None:
    problems = Problems(file.name)
    refuse_binary(file.head(), file.name, None)
    header = find_header(_head(file), _VOTE_COLUMNS)
    if header is None:
        problems.refuse(
            None, _("No line names the columns comment-id, voter-id and vote. Restore Polis's own header.")
        )
    words.check_names(header, (*_VOTE_COLUMNS, "timestamp"), problems)
    votes = count_votes(context.numbers(file), header, comments.statements, file.name)
    sign = _sign(votes, comments, context, problems)
    debate.responses = [_responses(each.key, votes.counts[each.key], sign) for each in debate.statements]
    debate.skipped += [*_left_out(votes), *words.other_columns(header, _VOTE_COLUMNS, file.name)]
    found = sum(sum(count.cast[:2]) for count in votes.counts.values())
    tallied = sum(map(sum, comments.stated.values()))
    if found < tallied:
        debate.votes_held = found, tallied
        context.notes.append(
            _(
                "{file} holds {found:,} of the {tallied:,} agrees and disagrees that are tallied beside the"
                " comments, so it may be incomplete. Only its own rows were counted.",
                file=file.name,
                found=found,
                tallied=tallied,
            )
        )
    if votes.by_row:
        context.notes.append(
            ngettext(
                "For {n:,} changed vote the times do not say which came last, so the later row was counted.",
                "For {n:,} changed votes the times do not say which came last, so the later row was counted.",
                votes.by_row,
            )
        )


def _sign(votes: Votes, comments: words.Comments, context: InputContext, problems: Problems) -> int:
    given, shown = context.options.agree, sign_shown(votes.counts, comments.stated)
    if given and shown and given != shown:
        context.notes.append(
            _(
                "--agree {given} was followed, although the tallies beside the comments say {shown}.",
                given=given,
                shown=shown,
            )
        )
    elif shown == -1 and not given:
        context.notes.append(
            _("The tallies beside the comments show that -1 means agree here. --agree overrules that.")
        )
    if not (given or shown) and any(any(count.cast[:2]) for count in votes.counts.values()):
        problems.refuse(
            None,
            _(
                "Whether 1 or -1 means agree cannot be told: Polis has written both, and the tallies beside"
                " the comments do not settle it. Give --agree 1, as in most exports, or --agree -1."
            ),
        )
    return given or shown or 1


def _responses(key: str, count: Count, sign: int) -> Responses:
    def turned(ballots: tuple[int, ...]) -> tuple[int, ...]:
        plus, minus, zero = ballots
        return (plus, minus, zero) if sign == 1 else (minus, plus, zero)

    agree, disagree, passed = turned(count.latest)
    return Responses(
        key, agree, disagree, passed, tuple(Step(at, turned(ballots)) for at, ballots in count.steps)
    )


def _left_out(votes: Votes) -> list[str]:
    counts = votes.counts.values()
    skipped = [_("Who cast each vote, and exactly when. Only the counts are kept.")]
    if replaced := sum(sum(count.cast) - sum(count.latest) for count in counts):
        skipped.append(
            ngettext(
                "{n:,} vote that its voter later replaced.",
                "{n:,} votes that their voters later replaced.",
                replaced,
            )
        )
    if votes.on_unknown_comments:
        skipped.append(
            ngettext(
                "{n:,} vote on a comment that is missing or has no text.",
                "{n:,} votes on comments that are missing or have no text.",
                votes.on_unknown_comments,
            )
        )
    if any(any(count.cast) and not count.steps for count in counts):
        skipped.append(
            _(
                "How the counts moved over time: timestamps are missing, or a spreadsheet has rounded them."
                " A voter's latest vote was told from what remains of the times, then from the order"
                " of the rows."
            )
        )
    return skipped
