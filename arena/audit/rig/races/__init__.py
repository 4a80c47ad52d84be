"""The six races, with one module for each variant in which they are played."""

from arena.audit.rig.races.closing import VoteAgainstClose
from arena.audit.rig.races.confirmations import TwoConfirmations
from arena.audit.rig.races.edits import TwoEdits
from arena.audit.rig.races.findings import FindingAgainstEdit
from arena.audit.rig.races.overruling import SecretaryAgainstEdit
from arena.audit.rig.races.race import Race
from arena.audit.rig.races.revealing import PostAgainstReveal
from arena.audit.rig.races.subtopics import TwoSubtopics

RACES: tuple[Race, ...] = (
    TwoConfirmations(),
    TwoEdits(),
    TwoSubtopics(),
    VoteAgainstClose(),
    SecretaryAgainstEdit(),
    PostAgainstReveal(),
)
VARIANTS: tuple[Race, ...] = (*RACES, FindingAgainstEdit())
