"""Every command, in the groups that the help shows."""

from arena.cli import comparing_commands, exchange_commands, operating_commands
from arena.cli.spec import Argument, Command, flag
from arena.discussion.vocabulary import (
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
from arena.messages import LANGUAGES, later

COMMON = (
    Argument("--db", later("the store; else ARENA_DB, else arena.db"), metavar="PATH"),
    Argument("--as", later("who is acting; else ARENA_AS, else the login name"), dest="as_", metavar="NAME"),
    Argument(
        "--lang", later("the language of messages; else ARENA_LANG, else the system's"), values=LANGUAGES
    ),
    flag("--json", later("print one JSON document; prompts go to standard error")),
)

_DEBATE = Argument("DEBATE", later("a debate's id"))
_ANY_DEBATE = Argument("DEBATE", later("a debate's id; without it, the whole store"), nargs="?")
_DRAFT = Argument("DRAFT", later("your draft's id"))
_CLAIM = Argument("CLAIM", later("a claim's id"))
_TARGET = Argument("TARGET", later("the id of the claim or relation that you are answering"))
_RELATION = Argument("RELATION", later("a relation's id"))
_PROPOSAL = Argument("PROPOSAL", later("a proposal's id"))
_POLL = Argument("POLL", later("a poll's id"))
_TEXT = Argument("TEXT", later("your words, or - to read them from standard input"), may_be_stdin=True)
_QUESTION = Argument(
    "QUESTION", later("the question, or - to read it from standard input"), may_be_stdin=True
)
_HOLDER = Argument(
    "ID", later("a claim, utterance, relation, proposal, examination, poll or debate"), dest="target"
)
_REASON = Argument("REASON", later("why; everyone can read this"))
_BASE = Argument("--base", later("the revision that you started from"), metavar="REVISION", required=True)
_WORDING = Argument(
    "--wording", later("the revision that you read; else the present one"), metavar="REVISION"
)
_CONFIRM = flag("--confirm", later("go straight on to confirming the draft"))
_UNDO = flag("--undo", later("take that back"))
_IN_STEPS = flag("--in-steps", later("move an open count five voters at a time, to show it to others"))
_OPTION_HELP = later("a position's id, or your own words")
_DESCRIPTIONS = tuple(
    Argument(f"--{name.replace('_', '-')}", later("one of the ten descriptions"), metavar="TEXT")
    for name in Description
)
_PAGING = (
    Argument("--limit", later("how many to show"), type=int, metavar="N"),
    Argument("--after", later("go on from the previous page"), metavar="CURSOR"),
)
_NARROWING = (
    Argument(
        "--only", later("a filter; repeat it to combine"), values=Filter, action="append", metavar="FILTER"
    ),
    flag("--mark-read", later("take what is shown out of your “new” filter")),
    *_PAGING,
)
_REPLY = (_TARGET, _TEXT, _WORDING, _CONFIRM)

_DEBATES = (
    Command(
        "new",
        "ask",
        later("Ask a question, and host its debate."),
        _QUESTION,
        Argument("--briefing", later("background to show with it"), metavar="TEXT"),
        Argument("--visibility", later("who can read it in the web app; else link"), values=Visibility),
        done=later("Debate opened. Say something with: arena submit {id} TEXT"),
    ),
    Command(
        "reword",
        "reword_question",
        later("Reword a debate's question (host)."),
        _DEBATE,
        _QUESTION,
        done=later("Question reworded. Open polls start a new count."),
    ),
    Command(
        "brief",
        "brief",
        later("Set a debate's briefing (host)."),
        _DEBATE,
        Argument("TEXT", _TEXT.help, dest="briefing", may_be_stdin=True),
        done=later("Briefing set."),
    ),
    Command(
        "add-host",
        "add_host",
        later("Make someone else a host too (host)."),
        _DEBATE,
        Argument("NAME", later("the person's name")),
        done=later("Host added."),
    ),
    Command(
        "close-debate", "close_debate", later("Close a debate (host)."), _DEBATE, done=later("Debate closed.")
    ),
    Command(
        "reopen", "reopen_debate", later("Reopen a debate (host)."), _DEBATE, done=later("Debate reopened.")
    ),
    Command(
        "subtopic",
        "open_subtopic",
        later("Open a dispute as a nested debate."),
        Argument("DISPUTE", later("the id of the contested claim or relation")),
        Argument("--question", later("your own question; else the contested words"), metavar="TEXT"),
        done=later("Subtopic opened. Say something with: arena submit {id} TEXT"),
    ),
)

_SAYING = (
    Command(
        "submit",
        "submit",
        later("Say something. It becomes a private draft."),
        _DEBATE,
        _TEXT,
        flag("--position", later("offer it as an answer to the debate's question")),
        Argument("--reply-to", _TARGET.help, metavar="ID"),
        Argument("--relation", later("how your reply bears on that"), values=FILINGS, metavar="KIND"),
        Argument("--kind", later("what kind of claim it is; else the secretary proposes one"), values=Kind),
        _WORDING,
        _CONFIRM,
    ),
    Command(
        "evidence",
        "add_evidence",
        later("Bring evidence."),
        *_REPLY,
        Argument("--role", later("how it bears on the target"), values=EVIDENCE_ROLES, required=True),
        *_DESCRIPTIONS,
    ),
    Command("mechanism", "add_mechanism", later("Say how something comes about."), *_REPLY),
    Command("assumption", "add_assumption", later("Name what something takes for granted."), *_REPLY),
    Command("counterexample", "add_counterexample", later("Give a case in which something fails."), *_REPLY),
    Command("challenge", "challenge", later("Call a claim or a relation into doubt."), *_REPLY),
)

_DRAFTS = (
    Command("confirm", "confirm", later("Answer for each proposition; all yes publishes."), _DRAFT),
    Command("drafts", "drafts", later("List your unpublished drafts.")),
    Command("rephrase", "rephrase", later("Replace a draft with new words."), _DRAFT, _TEXT, _CONFIRM),
    Command(
        "join",
        "join",
        later("Join a piece with the next."),
        _DRAFT,
        Argument("PIECE", later("the first piece's number"), type=int),
    ),
    Command(
        "cut",
        "cut",
        later("Cut a piece in two."),
        _DRAFT,
        Argument("WORDS", later("the words with which the second piece starts"), dest="before"),
    ),
    Command(
        "unlink",
        "overrule_draft_link",
        later("Reject or change a link in a draft."),
        _DRAFT,
        Argument("LINK", later("the link's number"), type=int),
        Argument("--kind", later("give it this kind instead of rejecting it"), values=Link),
    ),
    Command(
        "leave",
        "leave",
        later("Walk away from a draft."),
        _DRAFT,
        done=later("Draft left. Nothing was published. To come back: arena resume {id}"),
    ),
    Command("resume", "resume", later("Take up a waiting or left draft, and confirm it."), _DRAFT),
)

_CLAIMS = (
    Command(
        "position",
        "offer_position",
        later("Offer your claim as an answer to the question."),
        _CLAIM,
        _UNDO,
        done=later("Recorded."),
    ),
    Command(
        "kind",
        "set_kind",
        later("Change your claim's kind."),
        _CLAIM,
        Argument("KIND", later("the new kind"), values=Kind),
        done=later("Recorded."),
    ),
    Command(
        "withdraw",
        "withdraw",
        later("Mark your claim as no longer held."),
        _CLAIM,
        _UNDO,
        done=later("Recorded."),
    ),
    Command(
        "describe",
        "describe",
        later("Fill in your evidence's descriptions."),
        _CLAIM,
        *_DESCRIPTIONS,
        done=later("Recorded."),
    ),
    Command(
        "examine",
        "examine",
        later("Mark someone else's evidence verified or unresolved."),
        _CLAIM,
        Argument("STATUS", later("what you found"), values=Examined),
        Argument("--note", later("what you checked"), metavar="TEXT"),
        _WORDING,
        done=later("Recorded in your name."),
    ),
)

_RELATIONS = (
    Command(
        "link",
        "link",
        later("State a relation in your own name."),
        Argument("FROM", later("a claim or relation"), dest="source"),
        Argument("KIND", later("read as: FROM KIND TO"), values=Link),
        Argument("TO", later("a claim or relation"), dest="target"),
        Argument("--reason", _REASON.help, metavar="TEXT"),
        Argument("--from-wording", _WORDING.help, dest="source_wording", metavar="REVISION"),
        Argument("--to-wording", _WORDING.help, dest="target_wording", metavar="REVISION"),
        done=later("Recorded in your name."),
    ),
    Command(
        "reject",
        "reject",
        later("Reject your relation, or the secretary's on your words."),
        _RELATION,
        done=later("Relation rejected. It stays readable."),
    ),
    Command(
        "relink",
        "change_relation",
        later("Change such a relation's kind or direction."),
        _RELATION,
        Argument("KIND", later("the new kind"), values=Link),
        flag("--reverse", later("swap its ends")),
        done=later("Recorded in your name."),
    ),
    Command(
        "file",
        "file_reply",
        later("File your reply under a relation, or as unrelated."),
        _CLAIM,
        Argument("KIND", later("how your reply bears on what it answers"), dest="relation", values=FILINGS),
        _WORDING,
        done=later("Recorded."),
    ),
)

_FINDING = Argument("FINDING", later("the id of one of the machine's suggestions"))
_FINDINGS = (
    Command(
        "findings",
        "findings",
        later("List the claims that the machine suggests conflict, or say the same."),
        _DEBATE,
        Argument("--kind", later("which suggestions; else conflict"), values=("conflict", "same")),
        Argument("--about", later("only those on this claim"), metavar="CLAIM"),
        *_PAGING,
    ),
    Command(
        "accept-finding",
        "accept_finding",
        later("State a suggested conflict in your own name."),
        _FINDING,
        done=later("Recorded in your name."),
    ),
    Command(
        "reject-finding",
        "reject_finding",
        later("Reject a suggestion about your claim."),
        _FINDING,
        done=later("Rejected. It stays visible, and is not raised again."),
    ),
    Command(
        "fold",
        "fold",
        later("Read two claims that say the same as one entry in your outline."),
        _FINDING,
        _UNDO,
        done=later("Recorded."),
    ),
    Command(
        "secretary",
        "secretary",
        later("Compare every debate's claims, and go on as new ones arrive."),
        Argument(
            "--secretary", later("which one; else ARENA_SECRETARY, else rules"), values=("rules", "models")
        ),
        flag("--once", later("stop when no pair is left waiting")),
    ),
)

_TWO_REVISIONS = (
    Argument("FIRST", later("a revision's id")),
    Argument("SECOND", later("another revision's id")),
)
_WORDINGS = (
    Command(
        "revise",
        "revise",
        later("Reword your claim."),
        _CLAIM,
        _TEXT,
        _BASE,
        done=later("New wording recorded."),
    ),
    Command(
        "merge",
        "merge",
        later("Merge two branches of your claim."),
        _CLAIM,
        *_TWO_REVISIONS,
        _TEXT,
        done=later("New wording recorded."),
    ),
    Command(
        "propose",
        "propose",
        later("Propose a wording for someone else's claim."),
        _CLAIM,
        _TEXT,
        _BASE,
        done=later("Proposed. The author can take or decline it."),
    ),
    Command(
        "take", "take", later("Take a proposed wording."), _PROPOSAL, done=later("New wording recorded.")
    ),
    Command("decline", "decline", later("Decline a proposed wording."), _PROPOSAL, done=later("Recorded.")),
    Command(
        "history",
        "history",
        later("Show every wording of a claim or a question."),
        Argument("CLAIM", later("the id of a claim, a debate or a poll")),
    ),
    Command("diff", "diff", later("Compare two revisions or proposals."), _CLAIM, *_TWO_REVISIONS),
)

_POLLS = (
    Command(
        "poll",
        "open_poll",
        later("Open a poll."),
        _DEBATE,
        _QUESTION,
        Argument("OPTION", _OPTION_HELP, dest="options", nargs="+"),
        Argument("--sampling", later("how the voters are chosen; else self_selected"), values=Sampling),
    ),
    Command(
        "reword-poll",
        "reword_poll",
        later("Reword a poll, starting a new count (opener or host)."),
        _POLL,
        _QUESTION,
        Argument("OPTION", _OPTION_HELP, dest="options", nargs="*"),
    ),
    Command(
        "vote", "vote", later("Cast a secret ballot."), _POLL, Argument("OPTION", later("an option's id"))
    ),
    Command("close", "close_poll", later("Close a poll for good (opener or host)."), _POLL),
    Command("results", "results", later("Show a poll's results."), _POLL, _IN_STEPS),
    Command("chart", "chart", later("Draw a poll's ballots over time."), _POLL, _IN_STEPS),
)

_READING = (
    Command("debates", "debates", later("List the debates."), *_PAGING),
    Command("view", "whole_debate", later("Show a whole debate."), _DEBATE),
    Command(
        "outline",
        "outline",
        later("Show a page of claims, with filters."),
        _DEBATE,
        Argument("--under", later("show the replies to this claim or relation"), metavar="ID"),
        *_NARROWING,
    ),
    Command(
        "search",
        "search",
        later("Find the claims that hold some words."),
        _DEBATE,
        Argument("WORDS", later("all of these must occur")),
        *_NARROWING,
    ),
    Command(
        "show",
        "show",
        later("Show one thing in full."),
        Argument("ID", later("a claim, relation, poll, debate or draft of yours"), dest="thing"),
    ),
    Command(
        "disputes",
        "disputes",
        later("List the open disputes and their suggested subtopics."),
        _DEBATE,
        *_PAGING,
    ),
    Command("quantities", "quantities", later("Show the four quantities."), _DEBATE),
    Command("observe", "observe", later("Show the observations about the secretary.")),
    Command(
        "feed",
        "feed",
        later("List public events as they happened."),
        _ANY_DEBATE,
        *_PAGING,
        flag("--follow", later("keep printing new events until interrupted")),
    ),
)

_EXCEPTIONS = (
    Command(
        "conceal",
        "conceal",
        later("Hide abusive words, reversibly (host)."),
        _HOLDER,
        _REASON,
        done=later("Concealed. Your name and reason are in the public log."),
    ),
    Command(
        "unconceal",
        "restore",
        later("Show concealed words again (host)."),
        _HOLDER,
        _REASON,
        done=later("Restored. Your name and reason are in the public log."),
    ),
    Command(
        "erase",
        "erase",
        later("Destroy a text's bytes for good (operator)."),
        Argument("ID", later("as for conceal; or one revision, a draft or a notice"), dest="target"),
        _REASON,
    ),
    Command(
        "erase-person",
        "erase_person",
        later("Destroy a person's name and drafts for good (operator)."),
        Argument("NAME", later("the person's name")),
        _REASON,
    ),
    Command("scrub", "scrub", later("Finish an erasure that could not rewrite the files (operator).")),
    Command("log", "notices", later("List what was concealed or erased, by whom and why."), _ANY_DEBATE),
)

_ENCODING = Argument(
    "--encoding", later("the encoding of those lines; else UTF-8, or as a byte-order mark says")
)
_SECRETARY = Argument("--secretary", later("which secretary to use"), values=("rules", "models"))
_TOOLS = (
    Command("demo", "demo", later("Build an invented debate to look around in.")),
    Command(
        "split",
        "split",
        later("Show how the secretary splits a text, storing nothing."),
        Argument("TEXT", _TEXT.help, nargs="?", may_be_stdin=True),
        flag("--jsonl", later("read lines of JSON with an id and a text from standard input")),
        _ENCODING,
        _SECRETARY,
    ),
)

_CHECKING = (
    Command(
        "audit",
        "audit",
        later("Check that nothing judges. Exits 0 (holds), 1 (violated) or 2 (cannot tell)."),
        Argument("CHECK", later("run only these, such as B1 or N4"), dest="checks", nargs="*"),
        Argument("--seed", later("generate the debates of an earlier run again"), type=int, metavar="N"),
        flag("--web", later("also examine the running web app, as checks W1 onward")),
        Argument("--secretary", later("which one compares claims; else rules"), values=("rules", "models")),
        flag("--record", later("keep the result in the store, for the web app to show")),
    ),
    Command(
        "stress",
        "stress",
        later("Race real processes on a scratch store. Exits as audit does."),
        Argument("--processes", later("how many workers; else 8"), type=int, metavar="N"),
        Argument("--rounds", later("how often each race is played; else 12"), type=int, metavar="N"),
    ),
    Command(
        "samples",
        "samples",
        later("Share your confirmed cuts as samples, stop sharing, or export what is shared."),
        Argument("ACTION", later("what to do"), values=("allow", "deny", "export")),
    ),
    Command(
        "evaluate",
        "evaluate",
        later("Compare the secretary's cuts or findings with labelled samples."),
        Argument("FILE", later("a file of samples, - for standard input, or the word shipped")),
        Argument("--labelled-by", later("who labelled the lines that do not say"), values=("human", "model")),
        _ENCODING,
        _SECRETARY,
    ),
)

_REBUILD = Command("rebuild", "rebuild", later("Work the derived counts out again from the record."))

GROUPS = {
    later("Debates"): _DEBATES,
    later("Saying something"): _SAYING,
    later("Drafts"): _DRAFTS,
    later("Claims"): _CLAIMS,
    later("Relations"): _RELATIONS,
    later("The machine's suggestions"): _FINDINGS,
    later("Wordings"): _WORDINGS,
    later("Polls"): _POLLS,
    later("Reading"): _READING,
    later("Importing and exporting"): exchange_commands.COMMANDS,
    later("Concealing and erasing"): _EXCEPTIONS,
    later("Trying it out"): (*_TOOLS, *comparing_commands.COMMANDS),
    later("Operating"): (*operating_commands.COMMANDS, _REBUILD),
    later("Checking Arena"): _CHECKING,
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
