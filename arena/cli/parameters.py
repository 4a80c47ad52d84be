"""Help for the parameters and flags that several operations share. `tools.generate` reads it."""

from arena.core.operations import Parameter
from arena.core.vocabulary import Filter
from arena.messages import N_

PARAMETERS = {
    "after": Parameter(N_("go on from the previous page"), metavar="CURSOR"),
    "base": Parameter(N_("the revision that you started from"), metavar="REVISION"),
    "claim": Parameter(N_("a claim's id")),
    "confirm": Parameter(N_("go straight on to confirming the draft")),
    "debate": Parameter(N_("a debate's id")),
    "descriptions": Parameter(N_("one of the ten descriptions"), metavar="TEXT"),
    "draft": Parameter(N_("your draft's id")),
    "finding": Parameter(N_("the id of one of the machine's suggestions")),
    "first": Parameter(N_("a revision's id")),
    "in_steps": Parameter(N_("move an open count five voters at a time, to show it to others")),
    "limit": Parameter(N_("how many to show")),
    "mark_read": Parameter(N_("take what is shown out of your “new” filter")),
    "name": Parameter(N_("the person's name")),
    "only": Parameter(N_("a filter; repeat it to combine"), metavar="FILTER", values=tuple(Filter)),
    "options": Parameter(N_("a position's id, or your own words"), name="OPTION"),
    "output": Parameter(
        N_("save it in this file, or in this folder under the question's name"), metavar="FILE"
    ),
    "poll": Parameter(N_("a poll's id")),
    "proposal": Parameter(N_("a proposal's id")),
    "question": Parameter(N_("the question, or - to read it from standard input"), may_be_stdin=True),
    "reason": Parameter(N_("why; everyone can read this"), metavar="TEXT"),
    "relation": Parameter(N_("a relation's id")),
    "second": Parameter(N_("another revision's id")),
    "target": Parameter(N_("the id of the claim or relation that you are answering")),
    "text": Parameter(N_("your words, or - to read them from standard input"), may_be_stdin=True),
    "theme": Parameter(N_("a theme's id")),
    "undo": Parameter(N_("take that back")),
    "wording": Parameter(N_("the revision that you read; else the present one"), metavar="REVISION"),
}
