"""One or more uses of every command, on the store that `world` builds."""

from typing import NamedTuple


class Example(NamedTuple):
    """`says` is in the text output and `key` in the JSON. Afterwards, `then` prints `shows`."""

    line: str
    says: str
    key: str
    then: str = ""
    shows: str = ""
    stdin: str = "y\n" * 3

    @property
    def command(self):
        return self.line.split()[0]


VIEW = "view {debate}"
DRAFT = "show {draft}"
THEMES = "themes {debate}"

EXAMPLES = [
    Example(*fields)
    for fields in [
        ("new 'Ferries{tail}?' --briefing 'Wet{tail}'", "Debate opened", "id", "debates", "Ferries"),
        ("reword {debate} 'Owl buses{tail}?' --as Hana", "reworded", "id", VIEW, "Owl buses"),
        ("brief {debate} 'Read this{tail}' --as Hana", "Briefing set", "id", VIEW, "Read this"),
        ("add-host {debate} Zoe --as Hana", "Host added", "id", "show {debate}", "Zoe"),
        ("close-debate {debate} --as Hana", "Debate closed", "id", "show {debate}", "· closed"),
        ("reopen {closed} --as Hana", "reopened", "id", "submit {closed} Hello", "Private draft"),
        ("round {debate} --as Hana", "Round opened", "id", "sealed {debate}", "when a host reveals"),
        (
            "reveal-time {in_round} --at 2997-01-01T00:00Z --as Hana",
            "Recorded",
            "id",
            "sealed {in_round}",
            "2997",
        ),
        ("reveal {in_round} --as Hana", "revealed", "id", "view {in_round}", "Bikes are quick"),
        ("submit {in_round} 'Oil{tail}' --confirm", "is sealed", "round", "sealed {in_round}", "Oil"),
        ("sealed {in_round}", "Bikes are quick", "posts"),
        ("unseal {sealed}", "Private draft", "propositions", "drafts", "Bikes are quick"),
        ("subtopic {claim}", "four reasons", "id", "show {claim}", "Open as the subtopic"),
        ("submit {debate} 'Owls hoot{tail}'", "Private draft", "propositions", "drafts", "Owls hoot"),
        (
            "submit {debate} 'Walk{tail}' --position --confirm",
            "Published 1",
            "claims",
            "quantities {debate}",
            "Walk",
        ),
        (
            "evidence {plain} 'A count{tail}' --role supports --sample 'Ninety{tail}'",
            "Ninety",
            "descriptions",
            "drafts",
            "A count",
        ),
        ("mechanism {plain} 'Lamps{tail}' --confirm", "Published 1", "claims", "show {plain}", "· mechanism"),
        (
            "assumption {plain} 'Lamps{tail}' --confirm",
            "Published 1",
            "claims",
            "show {plain}",
            "· assumption",
        ),
        (
            "counterexample {plain} 'York{tail}' --confirm",
            "Published 1",
            "claims",
            "disputes {debate}",
            "York",
        ),
        (
            "challenge {link} 'Doubtful{tail}' --confirm",
            "Published 1",
            "claims",
            "disputes {debate}",
            "Doubtful",
        ),
        ("confirm {draft}", "Published 2 claims", "relations", VIEW, "they are very cheap"),
        ("drafts", "Fares could rise", "drafts"),
        ("rephrase {draft} 'Buses crawl{tail}'", "Private draft", "propositions", "drafts", "Buses crawl"),
        ("join {draft} 1", "piece 1", "propositions", "confirm {draft}", "Published 1 claim"),
        ("cut {draft} 'very cheap'", "piece 3", "cuts", DRAFT, "you cut it"),
        ("unlink {draft} 1", "link 1", "links", DRAFT, "rejected by you"),
        ("lead {draft} 2", "piece 2", "propositions", DRAFT, "piece 2"),
        ("discard {draft}", "Draft discarded", "id", "observe", "2 of "),
        ("sides {debate} 'Yes{tail}' No --as Hana", "Recorded", "id", "show {debate}", "Sides"),
        ("side {claim}", "Recorded", "id", "feed {debate}", "side_chosen"),
        (
            "react {claim} agree --as Eve",
            "is counted",
            "counted",
            "reactions {claim} --as Eve",
            "once 5 people",
        ),
        ("reactions {claim}", "once you have", "wordings"),
        ("leave {draft}", "Draft left", "id", DRAFT, "· left"),
        ("resume {left}", "Published 1 claim", "claims", VIEW, "Fares could rise"),
        ("position {plain}", "Recorded", "id", "outline {debate} --only positions", "夜班车"),
        ("kind {plain} assumption", "Recorded", "id", "show {plain}", "· assumption"),
        ("withdraw {claim}", "Recorded", "id", VIEW, "no longer held"),
        (
            "describe {evidence} --sample 'Ninety{tail}' --as Bob",
            "Recorded",
            "id",
            "show {evidence}",
            "Ninety",
        ),
        (
            "examine {evidence} verified --note 'Saw it{tail}'",
            "your name",
            "id",
            "show {evidence}",
            "examiners differ",
        ),
        (
            "link {plain} supports {claim} --reason 'Safety{tail}'",
            "your name",
            "id",
            "show {claim}",
            "Safety",
        ),
        ("reject {machine_link}", "rejected", "id", "show {machine_link}", "rejected by Ann"),
        ("relink {machine_link} supports", "your name", "id", "show {machine_link}", "changed by Ann"),
        ("file {reply} unrelated --as Bob", "Recorded", "id", VIEW, "filed as unrelated"),
        ("revise {claim} 'Run owl buses{tail}' --base {wording}", "New wording", "id", VIEW, "Run owl buses"),
        ("merge {plain} {first} {second} '夜班车还算安全{tail}'", "New wording", "id", VIEW, "还算"),
        (
            "propose {claim} 'Run some{tail}' --base {wording} --as Eve",
            "Proposed",
            "id",
            "history {claim}",
            "proposed by Eve",
        ),
        ("take {proposal}", "New wording", "id", VIEW, "weekend"),
        ("decline {proposal}", "Recorded", "id", "history {claim}", "declined"),
        ("history {plain}", "current branch", "heads"),
        ("diff {plain} {first} {second}", "[-比较-][+非常+]", "stretches"),
        ("poll {debate} 'When{tail}?' 'Friday{tail}' Sunday", "None of these", "options", VIEW, "Friday"),
        (
            "reword-poll {poll} 'What now{tail}?' --as Hana",
            "What now",
            "options",
            "results {poll}",
            "An earlier wording",
        ),
        ("vote {poll} {option} --as Eve", "is counted", "counted", "results {poll}", "4 voters"),
        ("close {poll} --as Hana", "3 voters", "options", "results {poll} --as Eve", "3 voters"),
        ("ballots {named}", "Too dear", "named_ballots"),
        ("ask-again {named} --as Hana", "is named", "repeats", "show {named}", "asked again as"),
        ("poll-deadline {poll} 2999-01-01T00:00Z --as Hana", "2999", "closes_at", "show {poll}", "closes at"),
        ("results {poll}", "1 ballot  Cheaper taxis", "options"),
        ("chart {poll}", "1 ballot  Cheaper taxis", "points"),
        (THEMES, "Owls", "without_theme"),
        ("add-theme {debate} Noise --as Hana", "Recorded", "id", THEMES, "Noise"),
        ("rename-theme {theme} Hours --as Hana", "Recorded", "id", THEMES, "Hours"),
        (
            "merge-themes {theme} {other_theme} --as Hana",
            "Recorded",
            "id",
            "outline {debate} --theme {other_theme}",
            "Run night",
        ),
        ("split-theme {theme} Hours {claim} --as Hana", "Recorded", "id", THEMES, "Hours"),
        ("dismiss-theme {theme} --as Hana", "Recorded", "id", "outline {debate} --theme none", "Run night"),
        ("move {plain} {theme}", "Recorded", "id", "outline {debate} --theme {theme}", "夜班车"),
        ("suggest-themes {debate} --as Hana", "Asked", "id", THEMES, "has not made them yet"),
        ("note {debate} outcome 'We wait{tail}' --as Hana", "published", "id", "notes {debate}", "We wait"),
        ("quote {note} {claim} --as Hana", "Recorded", "id", "notes {debate}", "Run night"),
        ("notes {debate}", "Begin here", "written"),
        ("debates", "Trams", "debates"),
        (VIEW, "Leeds filled them", "argument_support"),
        ("view {child}", "Nested in", "ancestors"),
        ("outline {debate} --under {claim}", "Drivers are scarce", "claims"),
        (
            "outline {debate} --mark-read --only new",
            "Drivers",
            "claims",
            "outline {debate} --only new",
            "No claim here fits",
        ),
        ("outline {debate} --limit 1", "--after", "next"),
        ("search {debate} 安全", "夜班车比较安全", "claims"),
        ("show {claim}", "⟦Run night buses", "history"),
        ("show {evidence}", "not stated", "evidence"),
        ("show {link}", "Tired drivers", "by_machine"),
        ("show {abuse}", "An insult", "notices"),
        ("show {poll}", "Cheaper taxis", "options"),
        ("show {debate}", "The last bus", "briefing"),
        (DRAFT, "contrasted", "cuts"),
        ("disputes {debate}", "About a causal link", "disputes"),
        ("quantities {debate}", "Evidence Status", "evidence_status"),
        ("observe", "Not measurable from inside", "left_without_typing"),
        ("feed {debate}", "utterance_confirmed", "events"),
        ("conceal {reply} 'Rude{tail}' --as Hana", "Concealed", "id", "log", "Hana concealed {reply}"),
        ("unconceal {abuse} 'A joke{tail}' --as Hana", "Restored", "id", VIEW, "You are all fools"),
        (
            "erase {abuse} 'Asked to{tail}'",
            "Erased",
            "texts_erased",
            "log",
            "Ann erased the words of {abuse}",
        ),
        ("erase-person Bob 'Asked to{tail}'", "Erased", "scrubbed", "log", "Ann erased the identity"),
        ("scrub", "rewritten", "scrubbed"),
        ("policy", "Who may sign up: anyone", "reads_per_person"),
        ("set-policy --sign-up invited --reads-per-person 7", "7 for", "ask", "policy", "sign up: invited"),
        ("allow-asking Bob", "Bob", "named", "policy", "operator: Bob"),
        ("operators", "Eve", "operators"),
        ("remove-operator Eve", "no longer", "id", "operators", "has no operator"),
        ("log {debate}", "An insult", "notices"),
        ("findings {debate}", "Nay", "coverage"),
        ("findings {debate} --kind same", "Yea", "findings"),
        ("accept-finding {conflict}", "your name", "id", "findings {debate}", "Stated as a conflict by Ann"),
        ("reject-finding {conflict}", "your name", "id", "findings {debate}", "ejected by Ann"),
        ("fold {likeness}", "Recorded", "id", "outline {debate}", "Folded together"),
        ("secretary --once", "No pair is left", "finished", "findings {debate}", "rules-2"),
        ("compare 'Buses are late' 'Buses are not late'", "these conflict", "finding"),
        ("verify", "No damage", "checks"),
        ("demo", "invented", "child"),
        ("split 'It rained{tail}, so we left{tail}.'", "piece 2", "propositions"),
        ("samples allow", "may be exported", "allowed", "samples export", "labelled_by"),
        ("evaluate shipped", "Labelled by a model", "model"),
    ]
]

# With the folder of their tests. Two start processes, which is too slow for every sweep; one never exits.
TESTED_APART = {"audit": "audit", "stress": "rig", "serve": "cli", "group": "secretary"}
# These read or write files, or a second store.
TESTED_APART |= dict.fromkeys(("import", "export"), "exchange")
TESTED_APART |= dict.fromkeys(("backup", "restore", "copy"), "operating") | {"rebuild": "features/counts"}

every_example = {"argnames": "example", "argvalues": EXAMPLES, "ids": [each.command for each in EXAMPLES]}
