"""English function words, and the wordings that give a connective another sense."""

from arena.secretary.patterns import any_of, word_set, words

# These never end a sentence.
LEADING_ABBREVIATION = words(
    r"mr mrs ms mx dr prof vs cf e\.g i\.e eg ie viz mt messrs approx appx incl excl esp"
)
NUMBERING_ABBREVIATION = words(
    """no nos nr art sec sect fig figs vol vols ch chap p pp pg para paras ca est mar sept? oct nov dec jan
    apt rm ste bldg rte hwy tel ext ref reg regs sched cl pt ver eq"""
)
# These end one only before a word such as "The" or "We".
ABBREVIATION = r"\b(?<!')" + any_of(
    r"""etc inc ltd co corp jr sr st ave rd blvd dept govt gov sen rep gen lt col sgt capt rev hon pres al
    ph\.d jan feb apr jun jul aug sept? oct nov dec mon tue tues thu thurs fri misc
    univ assn bros (?:\d+)?[ap]\.m
    cllrs? clr ald atty amb secy treas supt supv insp commr asst assoc dir mgr exec esq jnr snr
    adm brig cdr cmdr cmdt cpl cpt lieut maj pte pvt pfc spc revd fr msgr mons abp rt
    drs profs lect instr engr mme mlle sra srta smt [bm]\.(?:sc|ed|eng|phil) d\.phil ed\.d ll\.[bdm]"""
)
# The same, but only with their capital. So is any short word that has one and no vowel, such as "Sqn."
TITLE = (
    r"\b(?:Ass|Coun|Comm|Com|Del|Dep|Det|Const|Sec|Min|Mag|Sher|Supr|Sup|Chmn|Chanc|Prin|Princ|Prov"
    r"|Cdre|Ens|Gens|Sens|Reps|Govs|Revs|Ven|Card|Bro|Sis|Pas|Ps|Dcn|Eng|Ing|Lic|Dott|Adv|Adj|Emer|Acad"
    r"|Off|Ofc|Asm|Cong|Inst|Natl|Intl|Ft|Ste|Arch|Archbp|Cde|Cmdre|Counc|Dy|Eld|Evang|Ir|Jus|Surg"
    r"|(?!Hm|Mm|Th?x|Shh|Pf|Pl[sz])[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,4})"
)
# These end a sentence before any capital. Those that are words too count only after a number.
MEASURE = any_of(
    r"""ft yds? lbs? oz kgs? mg km kms cm mm ml sq cu fl qts? tsp tbsp tbs doz pkg mph kph kmh km/h mpg rpm
    kwh kw mw hrs? yrs? wks? mths? mins secs pct avg qty amt wt ht"""
)
MEASURE_AFTER_A_NUMBER = any_of(
    r"""in ins mi m g l t h (?<!\d0)s k gals? pts? min sec mos? ha ac deg cal kcal gr gm lt mil bil
    (?!th|[nr]d|st|pm)[b-df-hj-np-tv-xz]{2,4} [a-z]{2,4}(?=\.~(?:of(?!~course)|per|each)\b)"""
)
SHORT_WORD = any_of(
    """Mar Sat Sun Wed Weds Thur max min Max Min temp pop vol ed eds dist admin
    [Mm]gm?t [Gg]ov['’]t [Hh]osp [Ee]lec [Ee]nvir [Ee]quip [Mm]aint [Mm]fg [Aa]cct [Aa]ppt"""
)

SUBJECT_PRONOUNS = word_set("i we you he she it they there u nobody everyone everybody someone nothing")
DETERMINERS = word_set("the a an my our your his her its their every each no")
POINTERS = word_set("this that these those some many most more fewer few all both people")
SENTENCE_OPENERS = (SUBJECT_PRONOUNS | POINTERS | word_set("the our my but so however then if why what")) - {
    "u"
}
PREPOSITIONS = word_set(
    """of in on at to for from with without by about into over under between among through during against
    than like per via within despite towards after before"""
)
CONJUNCTIONS = word_set("and or but nor because although though so as since yet")
SUBORDINATORS = word_set("if unless when whenever while until once where whether why how what")
RELATIVES = word_set("who whom whose which that")
PAST_AUXILIARIES = word_set(
    "was were had did could wasn't weren't hadn't didn't couldn't wasnt didnt couldnt"
)
AUXILIARIES = PAST_AUXILIARIES | word_set(
    """am is are has have do does will would shall should can cannot may might must ought isn't aren't hasn't
    haven't don't doesn't won't wouldn't shouldn't can't mustn't ain't isnt arent dont doesnt wont cant
    shouldnt wouldnt havent hasnt"""
)
FUSED_SUBJECTS = word_set(
    "it's that's there's he's she's here's nobody's everyone's im ive theyre youre thats theres"
)
FUSED_ENDINGS = ("'m", "'re", "'ve", "'ll", "'d")
ADVERBS = word_set(
    """now then still also just even never always often sometimes maybe perhaps probably really only already
    actually today soon again please sadly unfortunately honestly rarely seldom usually simply
    finally clearly quickly slowly barely hardly easily generally constantly suddenly recently definitely"""
)
PLURALS_WITHOUT_S = ("people", "men", "children", "police", "staff", "cattle", "mice", "geese", "teeth")
NOT_PAST = word_set("need speed feed seed indeed hundred bed red exceed succeed proceed breed")

# A line that ends in one of these is not finished.
DANGLING = (
    (DETERMINERS - {"no", "her"})
    | (PREPOSITIONS - {"over", "before"})
    | (CONJUNCTIONS - {"though", "yet"})
    | SUBORDINATORS
    | (RELATIVES - {"that"})
    | word_set("is are was were be will would should not very")
)

# Straight before "because", these limit the cause or show that no clause has ended.
LIMITS_A_CAUSE = word_set(
    """not just only simply merely partly partially mainly mostly largely primarily solely purely chiefly
    precisely specifically especially particularly also either both all part least is was are were be it's
    that's and or
    but that think believe exactly entirely even rather than"""
)
NOT_BEFORE_SO = (
    AUXILIARIES
    | CONJUNCTIONS
    | word_set(
        "be been not even ever if think hope say said doing done more less just rightly feel felt seems"
    )
)
NOT_AFTER_SO = AUXILIARIES - {"don't", "dont", "do"} | word_set("as to on far what too forth be long much")
NOT_AFTER_AS = PREPOSITIONS | word_set("if though when well soon many a an part such usual always ever")
AWAITS_A_CLAUSE = word_set("think believe know feel and or but as")
ASSERTS_WITH_THAT = word_set("clear obvious true plain fact now given")
NOT_BEFORE_BUT = word_set("nothing anything everything all none anyone everyone nobody help choice last")
STATIVE_VERBS = word_set("need needs cost costs lack lacks want wants depend depends require requires saves")

SO_PURPOSE = words("can could may might would won't wouldn't don't doesn't")
SO_IDIOM = (
    r"(?:that (?!is\b|was\b|means\b)|do (?:i|we|you|they)\b|it (?:seems|goes)\b|(?:they|i|we) (?:say|hear))"
)
OBLIGATION = words("should shouldn't must ought need needs have~to has~to let's")
PERFECT = (
    r"(?:\b(?:has|have|had)(?:n'?t)?|'ve|'s(?= been))\b(?! (?:to|no|a|an|the)\b)"
    r"|\b(?:years|months|weeks|days|ages|while|time|ever|long)$"
)
LIFE_STAGE = r"\w+ (?:was|were) (?:a (?:child|kid|boy|girl|teen)|young|little|born|\d|kids|children)"
AS_COMPARISON = words("as such same so just much well")
AS_ASIDE = words(
    r"""said say says know knows see seen shown shows? noted mentioned suggests? expected argued explained
    predicted promised pointed aware imagine tell told case been done written meant supposed intended
    (?:is|are|was|were|am)~(?!raining|snowing|feeling|getting|nothing|boring|missing|willing)\w+ing"""
)
AS_MANNER = (
    r".* (?:is|are|was|were|do|does|did|should|can|has|have|be)"
    r"(?: (?:now|today|before|elsewhere|here|in .*))?"
)
