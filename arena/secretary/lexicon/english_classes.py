"""English word classes for tagging. The learned model reads those: after a change, train again."""

from arena.secretary.lexicon import english, verbs
from arena.secretary.patterns import word_set

VERBS = verbs.BASE | word_set(
    """abandon abolish absorb accompany accomplish accumulate accuse achieve acknowledge acquire act adapt
    address adjust admire admit adopt advise aim alter analyse analyze announce answer anticipate appoint
    appreciate approve arise arrange assess assign assist assume assure attach attempt await behave bend
    bet bind bite blame blow bother breed broaden calculate capture celebrate challenge cite claim clarify
    collect combine commit communicate compel compensate comply comprise concentrate conclude conduct
    confirm confuse connect consist constitute construct consume contain contribute control convert convey
    convince correspond criticise criticize dare deal declare decrease defend define demonstrate depict
    deprive derive describe detect determine develop devote dig diminish discourage discover discuss
    display disrupt distinguish distract distribute disturb divide dominate donate doubt draw ease
    eliminate embrace emerge emphasise emphasize enable encounter endanger endure enforce engage enhance
    enter entitle establish evaluate evolve examine exceed exclude exhibit experience exploit explore
    expose express extend facilitate favor favour feature flow focus forbid force forgive form foster
    gather generate govern grant guarantee guess handle hang hinder hold hunt identify illustrate
    implement imply impose incorporate indicate induce influence inform inhibit insist inspire install
    intend interact interfere interpret introduce invent investigate invite jump justify launch lay lift
    locate maintain manage marry measure mention mind misuse motivate neglect note notice obey observe
    obtain occupy occur organise organize outweigh overcome owe participate perceive permit persist
    persuade place plan point pose possess pour predict prepare present preserve pretend proceed prohibit
    promise promote propose publish punish pursue qualify react realise realize recall recognise recognize
    recommend refer reflect regard regret regulate reinforce relate release relieve remind rent repair
    repeat report represent resemble reside resist resolve respect restore restrict result retain reveal
    risk roll satisfy scare seek select separate settle shake shoot sing specify spoil stay stick
    stimulate strengthen stretch strike strive submit succeed suggest suit supply suppose surround
    suspect sustain swim tackle thank threaten tolerate touch transform translate undergo undermine
    urge utilize value violate warn wash weaken weigh welcome withdraw wonder yield"""
)
PARTICIPLES = word_set(
    """been born borne beaten begun broken chosen done drawn driven eaten fallen forgotten given gone grown
    hidden known risen seen shown spoken stolen sworn taken thrown torn worn written"""
)
ADVERBS = english.ADVERBS | word_set(
    """not very too quite rather almost ever later once therefore thus however instead indeed first again
    here together well yet much far else otherwise nevertheless meanwhile furthermore moreover overall
    yes no oh okay ok yeah anyway"""
)
NOUNS_IN_LY = word_set("family italy july supply ally assembly monopoly reply apply rely fly")
NOUNS_IN_ING = word_set(
    "thing something nothing anything everything morning evening king spring housing building string"
)
# One letter each. The first class that lists a word has it.
CLOSED = {
    "I": word_set("i we he she they u"),
    "Y": word_set("you it there nobody everyone everybody someone nothing something everything anyone"),
    "O": word_set("me us him them myself itself themselves himself herself yourself ourselves"),
    "T": word_set("to"),
    "H": word_set("that"),
    "R": word_set("who whom whose which where what how why"),
    "C": word_set("and or but nor so"),
    "U": english.SUBORDINATORS | word_set("because although though as since whereas whilst"),
    "D": english.DETERMINERS | english.POINTERS - {"people"} | word_set("any another other such several"),
    "P": english.PREPOSITIONS
    | word_set(
        """across along around behind below beyond near off onto out outside inside up down upon throughout
        toward above including according due except unlike regarding besides"""
    ),
    "B": word_set("be been being"),
}
