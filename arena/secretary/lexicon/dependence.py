"""Wordings by which one stretch of a sentence needs its neighbour, with no scope word to show it."""

from arena.secretary.patterns import HAN, any_of, words

# The second half of a pair, an alternative, a purpose, an exception or an example.
COMPLETES = (
    words(
        """or nor not(?!~(?:every\\w*|all|many|much|a~lot|one)\\b) rather instead~of also~(?:the|a|an) than
        except including such~as like especially particularly even~(?:if|when) only~(?:if|when) unless
        until provided providing assuming as~long~as so~long~as otherwise else at~least depending
        which who whom whose where to in~order that~(?:the|a|an|it|they|we|he|she|i|you|there|this)"""
    )
    + "|"
    + any_of(
        """而(?:不是|非|是|不[应该要能]) 并?不是(?![所每人]) 并非 或 还是 抑或 以及 [和与及跟](?=[^,]{1,6}$)
        以[便免防期求]
        免得 省得 为的是 好让 否则 不然 要不 那么 那就(?!是) 的话 除非 前提 条件是 包括 比如 例如 譬如 诸如
        像是
        尤其是 特别是 至少 等等 之类 而已 罢了 [^,]{0,8}除外
        (?:(?![是了有在])[^,]){2,10}的(?:情况|情形|现象|做法|问题)$"""
    )
)
# A last clause that limits all before it: "我支持，只要不加税".
LAST_LIMIT = (
    "(?:如果|假如|要是|若|只要|只有|除了|即使|哪怕|就算|为了)[^,就才都也]*$|(?:不管|无论|不论)[^就都也均总]*$"
)
LAST_CLAUSE = r"(?:if|when|whenever|while|whilst|after|before|once|as|whether)\b[^,]*$"
DEPENDENT = words(
    "as since after before where wherever whatever however whoever now~that the~(?:way|moment|minute|day)"
)
# The consequence of a condition that has no marker: "你不来，我就走".
FOLLOWS = (
    rf"(?:{HAN}{{0,6}}?(?:(?<![成迁造早也这])就(?![业读医是像连算在职任此])|(?<![人刚天口])才(?![华艺干是])|"
    r"(?<![方顺随即以简轻不])便(?=[会能可要])|自然会|怎么|哪[有能来里]|谁[还来都]|岂|不就)|则)"
)
# A first clause that only supposes: "不涨工资，……", "没有补贴，……".
SUPPOSES = any_of(
    """你?再 你?不(?![少过仅但同断久错好行对是]) 没有?(?![错想人有]) 少了 离开了? 换[了成作做] 谁 真要 要想
    想要?
    一[到有下出遇涨开](?!始) 等(?![级于待]) 凡"""
)
# A time, a place, a topic or a lead-in: it states nothing until the next clause comes.
SETTING = (
    r"(?:(?<![小准及按过超耗费省])时|时候|[之以]后|[之以]前|[况提件景]下|过程中|以来|来说|来讲|"
    r"来看|相比|而言|的话|[之以]外|期间|的是|在于|觉得|认为|知道|众所周知|(?<![于不])是)$"
    r"|^(?:对于|关于|至于|为了|随着|除了|比起|与其|作为|身为|通过|经过|透过|加上|基于|针对)|[借藉]由|(?<![例意户郊海国课格])外$"
    r"|^(?:其实|当然|首先|其次|另外|同时|总之|的确|没错|实际上|事实上|老实说|说实话|说真的)$"
)
PREDICTS = any_of(
    "(?<![社机工委议公开学])会(?![议员计场费]) 将(?![近军]) 肯定 一定 必然 迟早 早晚 只能 只会 就 才 没人"
)
TOPIC = "(?:[这那][家个些位条座种间批群]|住?在|所有)[^,是很]*的[^,了很太不是都在有]{1,5}$"
AWAITS_A_RESULT = "(?:因为|由于)[^,而就]*$"
# "In hill villages, buses are rare, and trains are absent" says nothing of trains elsewhere.
SHARED_SETTING = (
    r"(?:in|at|on|for|under|among|during) "
    r"(?!fact|addition|general|example|instance|short|the (?:one|other|end))[a-z' ]{1,30},"
)
OWN_OPINION = "(?:我们?|个人|本人)(?:个人)?(?:也|还是|是|真的)?(?:觉得|认为|相信|感觉) *,? *"
# Short items follow "理由有三个".
LEAD_IN = "[^,]*(?:如下|有[两二三四五几][个点条项种类])(?:,[^,]{1,4})*$"
HEAVY_SUBJECT = "(?:(?![了很]|(?<![或只])是|(?<![既现所])有).)*的[^了很太]{0,4}$|利?用|靠"
SAID_OF_IT = "可(?![惜见是])|能|无法|是|有|终于"
WILLING = "肯(?!定)|愿意"
FACT = "(?<!^.)了|[过着]|已|曾|[很太是]|\\d"
# "鱼死了，多半是因为缺氧" is one hedged or denied cause.
GIVES_A_CAUSE = "[^,]{0,6}(?:因为|由于)(?![^,]*,[^,]{0,4}(?:所以|因此))"
# An opinion of what came before, which is therefore only mentioned: "开放外籍司机，我觉得不妥".
VERDICT = "(?:我|本人|你)[^,]{0,5}(?:觉得|认为|同意|赞成|反对|支持|接受|信)[^,]{0,3}$"
# "不在司机，在制度", with a bar for the boundary.
CORRECTS = r"不([是在叫靠要算])[^,]*\|\1"
# What a prohibition, a possibility or a prediction goes on to cover.
EFFECT = any_of("(?:从而|进而|最终|甚至|并且?|而)?(?:导致|造成|引[发起]|使|让|令) 从而 进而 然后 却 而(?!且)")
NOUN_PHRASE = "(?:还有|和)?[^,]*的[^,]{1,4}$"
PROPORTION = r"越(?![来南过])[^,越]*$|^the (?:more|less|fewer|\w+er(?<!other)(?<!former)(?<!latter)) "
