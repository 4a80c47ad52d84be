"""Every command, in the groups that the help shows."""

from arena.cli import comparing_commands, exchange_commands, operating_commands
from arena.cli.spec import Argument, Command, flag
from arena.core.vocabulary import (
    EVIDENCE_ROLES,
    FILINGS,
    Description,
    Examined,
    Filter,
    Kind,
    Link,
    Sampling,
    Visibility,
)
from arena.messages import LANGUAGES, N_

COMMON = (
    Argument("--db", N_("the store; else ARENA_DB, else arena.db"), metavar="PATH"),
    Argument("--as", N_("who is acting; else ARENA_AS, else the login name"), dest="as_", metavar="NAME"),
    Argument("--lang", N_("the language of messages; else ARENA_LANG, else the system's"), values=LANGUAGES),
    flag("--json", N_("print one JSON document; prompts go to standard error")),
)

_DEBATE = Argument("DEBATE", N_("a debate's id"))
_ANY_DEBATE = Argument("DEBATE", N_("a debate's id; without it, the whole store"), nargs="?")
_DRAFT = Argument("DRAFT", N_("your draft's id"))
_CLAIM = Argument("CLAIM", N_("a claim's id"))
_TARGET = Argument("TARGET", N_("the id of the claim or relation that you are answering"))
_RELATION = Argument("RELATION", N_("a relation's id"))
_PROPOSAL = Argument("PROPOSAL", N_("a proposal's id"))
_POLL = Argument("POLL", N_("a poll's id"))
_TEXT = Argument("TEXT", N_("your words, or - to read them from standard input"), may_be_stdin=True)
_QUESTION = Argument("QUESTION", N_("the question, or - to read it from standard input"), may_be_stdin=True)
_HOLDER = Argument(
    "ID", N_("a claim, utterance, relation, proposal, examination, poll or debate"), dest="target"
)
_REASON = Argument("REASON", N_("why; everyone can read this"))
_BASE = Argument("--base", N_("the revision that you started from"), metavar="REVISION", required=True)
_WORDING = Argument("--wording", N_("the revision that you read; else the present one"), metavar="REVISION")
_CONFIRM = flag("--confirm", N_("go straight on to confirming the draft"))
_UNDO = flag("--undo", N_("take that back"))
_IN_STEPS = flag("--in-steps", N_("move an open count five voters at a time, to show it to others"))
_OPTION_HELP = N_("a position's id, or your own words")
_DESCRIPTIONS = tuple(
    Argument(f"--{name.replace('_', '-')}", N_("one of the ten descriptions"), metavar="TEXT")
    for name in Description
)
_PAGING = (
    Argument("--limit", N_("how many to show"), type=int, metavar="N"),
    Argument("--after", N_("go on from the previous page"), metavar="CURSOR"),
)
_NARROWING = (
    Argument(
        "--only", N_("a filter; repeat it to combine"), values=Filter, action="append", metavar="FILTER"
    ),
    flag("--mark-read", N_("take what is shown out of your “new” filter")),
    *_PAGING,
)
_REPLY = (_TARGET, _TEXT, _WORDING, _CONFIRM)

_DEBATES = (
    Command(
        "new",
        "ask",
        N_("Ask a question, and host its debate."),
        _QUESTION,
        Argument("--briefing", N_("background to show with it"), metavar="TEXT"),
        Argument("--visibility", N_("who can read it in the web app; else link"), values=Visibility),
        done=N_("Debate opened. Say something with: arena submit {id} TEXT"),
    ),
    Command(
        "reword",
        "reword_question",
        N_("Reword a debate's question (host)."),
        _DEBATE,
        _QUESTION,
        done=N_("Question reworded. Open polls start a new count."),
    ),
    Command(
        "brief",
        "brief",
        N_("Set a debate's briefing (host)."),
        _DEBATE,
        Argument("TEXT", _TEXT.help, dest="briefing", may_be_stdin=True),
        done=N_("Briefing set."),
    ),
    Command(
        "add-host",
        "add_host",
        N_("Make someone else a host too (host)."),
        _DEBATE,
        Argument("NAME", N_("the person's name")),
        done=N_("Host added."),
    ),
    Command("close-debate", "close_debate", N_("Close a debate (host)."), _DEBATE, done=N_("Debate closed.")),
    Command("reopen", "reopen_debate", N_("Reopen a debate (host)."), _DEBATE, done=N_("Debate reopened.")),
    Command(
        "subtopic",
        "open_subtopic",
        N_("Open a dispute as a nested debate."),
        Argument("DISPUTE", N_("the id of the contested claim or relation")),
        Argument("--question", N_("your own question; else the contested words"), metavar="TEXT"),
        done=N_("Subtopic opened. Say something with: arena submit {id} TEXT"),
    ),
)

_SAYING = (
    Command(
        "submit",
        "submit",
        N_("Say something. It becomes a private draft."),
        _DEBATE,
        _TEXT,
        flag("--position", N_("offer it as an answer to the debate's question")),
        Argument("--reply-to", _TARGET.help, metavar="ID"),
        Argument("--relation", N_("how your reply bears on that"), values=FILINGS, metavar="KIND"),
        Argument("--kind", N_("what kind of claim it is; else the secretary proposes one"), values=Kind),
        _WORDING,
        _CONFIRM,
    ),
    Command(
        "evidence",
        "add_evidence",
        N_("Bring evidence."),
        *_REPLY,
        Argument("--role", N_("how it bears on the target"), values=EVIDENCE_ROLES, required=True),
        *_DESCRIPTIONS,
    ),
    Command("mechanism", "add_mechanism", N_("Say how something comes about."), *_REPLY),
    Command("assumption", "add_assumption", N_("Name what something takes for granted."), *_REPLY),
    Command("counterexample", "add_counterexample", N_("Give a case in which something fails."), *_REPLY),
    Command("challenge", "challenge", N_("Call a claim or a relation into doubt."), *_REPLY),
)

_DRAFTS = (
    Command("confirm", "confirm", N_("Answer for each proposition; all yes publishes."), _DRAFT),
    Command("drafts", "drafts", N_("List your unpublished drafts.")),
    Command("rephrase", "rephrase", N_("Replace a draft with new words."), _DRAFT, _TEXT, _CONFIRM),
    Command(
        "join",
        "join",
        N_("Join a piece with the next."),
        _DRAFT,
        Argument("PIECE", N_("the first piece's number"), type=int),
    ),
    Command(
        "cut",
        "cut",
        N_("Cut a piece in two."),
        _DRAFT,
        Argument("WORDS", N_("the words with which the second piece starts"), dest="before"),
    ),
    Command(
        "unlink",
        "overrule_draft_link",
        N_("Reject or change a link in a draft."),
        _DRAFT,
        Argument("LINK", N_("the link's number"), type=int),
        Argument("--kind", N_("give it this kind instead of rejecting it"), values=Link),
    ),
    Command(
        "leave",
        "leave",
        N_("Walk away from a draft."),
        _DRAFT,
        done=N_("Draft left. Nothing was published. To come back: arena resume {id}"),
    ),
    Command("resume", "resume", N_("Take up a waiting or left draft, and confirm it."), _DRAFT),
)

_CLAIMS = (
    Command(
        "position",
        "offer_position",
        N_("Offer your claim as an answer to the question."),
        _CLAIM,
        _UNDO,
        done=N_("Recorded."),
    ),
    Command(
        "kind",
        "set_kind",
        N_("Change your claim's kind."),
        _CLAIM,
        Argument("KIND", N_("the new kind"), values=Kind),
        done=N_("Recorded."),
    ),
    Command(
        "withdraw",
        "withdraw",
        N_("Mark your claim as no longer held."),
        _CLAIM,
        _UNDO,
        done=N_("Recorded."),
    ),
    Command(
        "describe",
        "describe",
        N_("Fill in your evidence's descriptions."),
        _CLAIM,
        *_DESCRIPTIONS,
        done=N_("Recorded."),
    ),
    Command(
        "examine",
        "examine",
        N_("Mark someone else's evidence verified or unresolved."),
        _CLAIM,
        Argument("STATUS", N_("what you found"), values=Examined),
        Argument("--note", N_("what you checked"), metavar="TEXT"),
        _WORDING,
        done=N_("Recorded in your name."),
    ),
)

_RELATIONS = (
    Command(
        "link",
        "link",
        N_("State a relation in your own name."),
        Argument("FROM", N_("a claim or relation"), dest="source"),
        Argument("KIND", N_("read as: FROM KIND TO"), values=Link),
        Argument("TO", N_("a claim or relation"), dest="target"),
        Argument("--reason", _REASON.help, metavar="TEXT"),
        Argument("--from-wording", _WORDING.help, dest="source_wording", metavar="REVISION"),
        Argument("--to-wording", _WORDING.help, dest="target_wording", metavar="REVISION"),
        done=N_("Recorded in your name."),
    ),
    Command(
        "reject",
        "reject",
        N_("Reject your relation, or the secretary's on your words."),
        _RELATION,
        done=N_("Relation rejected. It stays readable."),
    ),
    Command(
        "relink",
        "change_relation",
        N_("Change such a relation's kind or direction."),
        _RELATION,
        Argument("KIND", N_("the new kind"), values=Link),
        flag("--reverse", N_("swap its ends")),
        done=N_("Recorded in your name."),
    ),
    Command(
        "file",
        "file_reply",
        N_("File your reply under a relation, or as unrelated."),
        _CLAIM,
        Argument("KIND", N_("how your reply bears on what it answers"), dest="relation", values=FILINGS),
        _WORDING,
        done=N_("Recorded."),
    ),
)

_FINDING = Argument("FINDING", N_("the id of one of the machine's suggestions"))
_FINDINGS = (
    Command(
        "findings",
        "findings",
        N_("List the claims that the machine suggests conflict, or say the same."),
        _DEBATE,
        Argument("--kind", N_("which suggestions; else conflict"), values=("conflict", "same")),
        Argument("--about", N_("only those on this claim"), metavar="CLAIM"),
        *_PAGING,
    ),
    Command(
        "accept-finding",
        "accept_finding",
        N_("State a suggested conflict in your own name."),
        _FINDING,
        done=N_("Recorded in your name."),
    ),
    Command(
        "reject-finding",
        "reject_finding",
        N_("Reject a suggestion about your claim."),
        _FINDING,
        done=N_("Rejected. It stays visible, and is not raised again."),
    ),
    Command(
        "fold",
        "fold",
        N_("Read two claims that say the same as one entry in your outline."),
        _FINDING,
        _UNDO,
        done=N_("Recorded."),
    ),
    Command(
        "secretary",
        "secretary",
        N_("Compare every debate's claims, and go on as new ones arrive."),
        Argument(
            "--secretary", N_("which one; else ARENA_SECRETARY, else rules"), values=("rules", "models")
        ),
        flag("--once", N_("stop when no pair is left waiting")),
    ),
)

_TWO_REVISIONS = (
    Argument("FIRST", N_("a revision's id")),
    Argument("SECOND", N_("another revision's id")),
)
_WORDINGS = (
    Command(
        "revise",
        "revise",
        N_("Reword your claim."),
        _CLAIM,
        _TEXT,
        _BASE,
        done=N_("New wording recorded."),
    ),
    Command(
        "merge",
        "merge",
        N_("Merge two branches of your claim."),
        _CLAIM,
        *_TWO_REVISIONS,
        _TEXT,
        done=N_("New wording recorded."),
    ),
    Command(
        "propose",
        "propose",
        N_("Propose a wording for someone else's claim."),
        _CLAIM,
        _TEXT,
        _BASE,
        done=N_("Proposed. The author can take or decline it."),
    ),
    Command("take", "take", N_("Take a proposed wording."), _PROPOSAL, done=N_("New wording recorded.")),
    Command("decline", "decline", N_("Decline a proposed wording."), _PROPOSAL, done=N_("Recorded.")),
    Command(
        "history",
        "history",
        N_("Show every wording of a claim or a question."),
        Argument("CLAIM", N_("the id of a claim, a debate or a poll")),
    ),
    Command("diff", "diff", N_("Compare two revisions or proposals."), _CLAIM, *_TWO_REVISIONS),
)

_POLLS = (
    Command(
        "poll",
        "open_poll",
        N_("Open a poll."),
        _DEBATE,
        _QUESTION,
        Argument("OPTION", _OPTION_HELP, dest="options", nargs="+"),
        Argument("--sampling", N_("how the voters are chosen; else self_selected"), values=Sampling),
    ),
    Command(
        "reword-poll",
        "reword_poll",
        N_("Reword a poll, starting a new count (opener or host)."),
        _POLL,
        _QUESTION,
        Argument("OPTION", _OPTION_HELP, dest="options", nargs="*"),
    ),
    Command("vote", "vote", N_("Cast a secret ballot."), _POLL, Argument("OPTION", N_("an option's id"))),
    Command("close", "close_poll", N_("Close a poll for good (opener or host)."), _POLL),
    Command("results", "results", N_("Show a poll's results."), _POLL, _IN_STEPS),
    Command("chart", "chart", N_("Draw a poll's ballots over time."), _POLL, _IN_STEPS),
)

_READING = (
    Command("debates", "debates", N_("List the debates."), *_PAGING),
    Command("view", "whole_debate", N_("Show a whole debate."), _DEBATE),
    Command(
        "outline",
        "outline",
        N_("Show a page of claims, with filters."),
        _DEBATE,
        Argument("--under", N_("show the replies to this claim or relation"), metavar="ID"),
        *_NARROWING,
    ),
    Command(
        "search",
        "search",
        N_("Find the claims that hold some words."),
        _DEBATE,
        Argument("WORDS", N_("all of these must occur")),
        *_NARROWING,
    ),
    Command(
        "show",
        "show",
        N_("Show one thing in full."),
        Argument("ID", N_("a claim, relation, poll, debate or draft of yours"), dest="thing"),
    ),
    Command(
        "disputes",
        "disputes",
        N_("List the open disputes and their suggested subtopics."),
        _DEBATE,
        *_PAGING,
    ),
    Command("quantities", "quantities", N_("Show the four quantities."), _DEBATE),
    Command("observe", "observe", N_("Show the observations about the secretary.")),
    Command(
        "feed",
        "feed",
        N_("List public events as they happened."),
        _ANY_DEBATE,
        *_PAGING,
        flag("--follow", N_("keep printing new events until interrupted")),
    ),
)

_EXCEPTIONS = (
    Command(
        "conceal",
        "conceal",
        N_("Hide abusive words, reversibly (host)."),
        _HOLDER,
        _REASON,
        done=N_("Concealed. Your name and reason are in the public log."),
    ),
    Command(
        "unconceal",
        "restore",
        N_("Show concealed words again (host)."),
        _HOLDER,
        _REASON,
        done=N_("Restored. Your name and reason are in the public log."),
    ),
    Command(
        "erase",
        "erase",
        N_("Destroy a text's bytes for good (operator)."),
        Argument("ID", N_("as for conceal; or one revision, a draft or a notice"), dest="target"),
        _REASON,
    ),
    Command(
        "erase-person",
        "erase_person",
        N_("Destroy a person's name and drafts for good (operator)."),
        Argument("NAME", N_("the person's name")),
        _REASON,
    ),
    Command("scrub", "scrub", N_("Finish an erasure that could not rewrite the files (operator).")),
    Command("log", "notices", N_("List what was concealed or erased, by whom and why."), _ANY_DEBATE),
)

_ENCODING = Argument(
    "--encoding", N_("the encoding of those lines; else UTF-8, or as a byte-order mark says")
)
_SECRETARY = Argument("--secretary", N_("which secretary to use"), values=("rules", "models"))
_TOOLS = (
    Command("demo", "demo", N_("Build an invented debate to look around in.")),
    Command(
        "split",
        "split",
        N_("Show how the secretary splits a text, storing nothing."),
        Argument("TEXT", _TEXT.help, nargs="?", may_be_stdin=True),
        flag("--jsonl", N_("read lines of JSON with an id and a text from standard input")),
        _ENCODING,
        _SECRETARY,
    ),
)

_CHECKING = (
    Command(
        "audit",
        "audit",
        N_("Check that nothing judges. Exits 0 (holds), 1 (violated) or 2 (cannot tell)."),
        Argument("CHECK", N_("run only these, such as B1 or N4"), dest="checks", nargs="*"),
        Argument("--seed", N_("generate the debates of an earlier run again"), type=int, metavar="N"),
        flag("--web", N_("also examine the running web app, as checks W1 onward")),
        Argument("--secretary", N_("which one compares claims; else rules"), values=("rules", "models")),
        flag("--record", N_("keep the result in the store, for the web app to show")),
    ),
    Command(
        "stress",
        "stress",
        N_("Race real processes on a scratch store. Exits as audit does."),
        Argument("--processes", N_("how many workers; else 8"), type=int, metavar="N"),
        Argument("--rounds", N_("how often each race is played; else 12"), type=int, metavar="N"),
    ),
    Command(
        "samples",
        "samples",
        N_("Share your confirmed cuts as samples, stop sharing, or export what is shared."),
        Argument("ACTION", N_("what to do"), values=("allow", "deny", "export")),
    ),
    Command(
        "evaluate",
        "evaluate",
        N_("Compare the secretary's cuts or findings with labelled samples."),
        Argument("FILE", N_("a file of samples, - for standard input, or the word shipped")),
        Argument("--labelled-by", N_("who labelled the lines that do not say"), values=("human", "model")),
        _ENCODING,
        _SECRETARY,
    ),
)

_REBUILD = Command("rebuild", "rebuild", N_("Work the derived counts out again from the record."))

GROUPS = {
    N_("Debates"): _DEBATES,
    N_("Saying something"): _SAYING,
    N_("Drafts"): _DRAFTS,
    N_("Claims"): _CLAIMS,
    N_("Relations"): _RELATIONS,
    N_("The machine's suggestions"): _FINDINGS,
    N_("Wordings"): _WORDINGS,
    N_("Polls"): _POLLS,
    N_("Reading"): _READING,
    N_("Importing and exporting"): exchange_commands.COMMANDS,
    N_("Concealing and erasing"): _EXCEPTIONS,
    N_("Trying it out"): (*_TOOLS, *comparing_commands.COMMANDS),
    N_("Operating"): (*operating_commands.COMMANDS, _REBUILD),
    N_("Checking Arena"): _CHECKING,
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
