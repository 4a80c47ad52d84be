"""Words that may join two propositions. Whether they do so in a given place is decided elsewhere."""

from arena.secretary.patterns import HAN, any_of, words


def _either(english: str, chinese: str) -> str:
    return f"(?:{words(english)}|{any_of(chinese)})"


_THAT_IS = "(?:that's|thats|that~is|this~is|which~is)"

RESULT = _either(
    f"""(?:and~)?so(?:~therefore)? (?:and~)?(?:therefore|thus|hence|consequently)
    (?:and~)?as~a~(?:result|consequence)(?!~of) (?:and~)?{_THAT_IS}~why (?:and~)?for~th(?:is|at)~reason
    (?:and~)?because~of~th(?:is|at)(?=,|~(?:i|we|they|the)\\b)""",
    """(?<![之其乎知明])所以(?!然)(?:说(?![话明服谎]))? 也?正?因此 因而
    (?<![在对关由属至等终基用过处位])于是(?![否非不]) 也?正因为?如此 这就是为什么 这也是为什么
    故而(?<![事缘变]故而) 为此(?=,)""",
)
EFFECT = any_of("(?:这就?|从而|进而|因而|因此|结果|最终)?(?:导致|致使|使得)了? 以致于? 以至于")
REASON = _either(
    f"because(?!~of\\b) becuase cuz coz bc 'cause since as for "
    f"(?:and~)?(?:{_THAT_IS}|it's)~because(?!~of\\b)",
    f"(?:这|那)?(?:就|正)?是(?:因为|由于) 因为 由于 (?<!{HAN})原因就?是(?![否什因多])",
)
FURTHER_REASON = _either("and~(?:also~)?because(?!~of\\b)", "(?:也|还)是?因为")
CONTRAST = _either(
    "but(?:~yet)? (?:and~)?yet however nevertheless nonetheless whereas even~so(?=,) on~the~other~hand",
    f"""(?<![不非岂])但是 (?<![不非岂])但(?![愿凡书丁是]) (?<![认许宁])可是(?!否) 不过(?![是就如分关去瘾问期])
    (?<![自当必偶忽突其显竟虽既])然而 却 可(?=[我你他她它这那]) (?:尽管|虽然|即便)如此(?!{HAN}{{1,2}},)""",
)
CONCESSION = _either("although even~though though(?!,)", "虽然 尽管(?![说用放去问])")
ADDITION = _either("and moreover furthermore", "而且 并且 另外(?![一的]) 此外 同时(?=,)")

# These stay at the head of their piece.
PHRASE = (
    r"(?:and )?(?:th|which ).* why|(?:and )?for th.. reason|on the other hand|for$|even so"
    r"|moreover|furthermore|另外|此外|同时|为此|.*(?:导致|致使|使得)|这.是为什么"
)

# Before both of its clauses: "Because A, B", "虽然A，但B", "之所以A，是因为B".
FRONTED_REASON = _either(
    "(?:and~)?(?:because(?!~of\\b)|since|as|given~that)", "正?(?<!是)因为(?!如此) (?<![是理自])由于 既然"
)
# Before these, "while" cannot give a time.
CONCEDING_WHILE = (
    r"\bwhil(?:e|st)(?= (?:some|many|most|it(?: i|')s true|i (?:agree|understand|accept|see|like|support))\b"
    r"| [^,]{1,40} (?:may|might) )"
)
_CONCEDING = _either("although even~though though whereas", "虽然(?!如此) 虽说 尽管(?!如此)")
FRONTED_CONCESSION = f"(?:{CONCEDING_WHILE}|{_CONCEDING})"
FRONTED_RESULT = "之所以"
THEN = any_of("那么(?![多少大小好高久]) 那(?=[就我你他她]) then\\b")

# After the subject of the second clause: "we therefore need", "他却不来". These stay in their piece.
INNER_RESULT = (
    rf"(?:(?!not\b|if\b)[\w']+ ){{1,4}}(?P<cue>therefore|consequently) "
    rf"|(?:(?![不没未别会能要若如]){HAN}){{1,6}}?(?P<han_cue>因此|因而)"
)
INNER_CONTRAST = rf"(?:[\w']+ ){{0,3}}\w+, (?P<cue>however),|{HAN}{{1,6}}?(?P<han_cue>(?<![冷忘退了推])却)"

# A sentence that opens with one of these finishes a condition in the sentence before it.
CONSEQUENCE = _either(
    "then in~that~case if~so if~not otherwise or~else", "那么 那就 那样 这样的话 否则 不然 则"
)
