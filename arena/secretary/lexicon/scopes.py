"""Words after which the author no longer plainly asserts what follows."""

from arena.secretary.lexicon.connectives import CONCEDING_WHILE
from arena.secretary.patterns import HAN, any_of, words

_NOT = r"(?:not|never|\w+n't|dont|doesnt|didnt|isnt|cant|cannot)"
_NO_COMPLEMENT = r"(?! +(?:because|since|so|but|although)\b)"
_NOT_A_NOUN = "".join(
    rf"(?<!\b{word} )" for word in ("the", "a", "this", "our", "my", "your", "their", "his", "her", "its")
)

# Tried first, so that nothing inside them opens a scope.
HARMLESS = (
    f"^{CONCEDING_WHILE}|"
    + words(
        """(?:i|we)(?:~(?:really|also|still|do|just|personally|honestly|strongly|firmly))?~(?:think|believe|feel|know|find|say|suggest|argue)(?:~that)?
        (?:i'd|i~would)~(?:say|argue)(?:~that)? that~said (?:in|since|last|by|until)~may may~\\d+
        united~states hard~to~(?:predict|estimate|say)(?=,) (?:be|was|were|are)~shown(?=~(?:live|on|in|at)\\b)
        (?:having|that~being)~said(?:~that)? as~(?:mentioned|noted|stated|shown)(?!~by) i~mean
        as~far~as~i~can~tell (?:a|the)~while
        (?:is|are|was|be|becomes?|as|it)~possible(?!~that|~[a-z]+~(?:is|are|was)|~(?:the|they|he|she|we|it)\\b)
        not~that~(?:much|many|bad|good|hard) (?:this|that|which)~means
        (?:that|this)(?:'s|~is)~why which~is~why given~that at~once a~few once~(?:a|again|more)"""
    )
    + "|"
    + any_of(
        """(?:我们?|个人|本人|本文|笔者)(?:个人)?(?:也|还是?|一直|真的|倒|都|是|就|则|始终)?(?:觉得|认为|相信|感觉|知道|建议|主张|呼吁|发现)
        [小来再虽学游]说 (?:所以|就是|比如|换句话|老实|坦白|简单|应该|可以)说
        说(?:实话|真的|白了|到底|得对|话|服|谎|明书) [名职简对]称 称[号赞] 不可能 尽可能 可能性
        [主重需想]要是 [相适应正恰妥担充]当 当[然地局前今中时初年天作成选事] 若干 这[就也]是为什么
        (?:没有?|不是)什么 不怎么 [听说讲]的话 ^(?:强烈)?(?:建议|呼吁) 说明会 说唱 [解演]说员 [顾学疑慰访]问
        问[候诊] [收票单凭]据 [对昵俗]称 称[重呼职] 讲[师义价解堂] 别[人的处墅针扭] 麻将 将[军就近]
        [晚聚宴协年展教体农渔商国大峰]会 会[议员计场费馆] 若无其事 若即若离 若隐若现 与其[他它余中]
        的话[题语剧筒费]
        [此当过届顿随即有平同暂]时(?![候间]) [\\d点]时 [岁年小]的?时候? 称[为作之得]
        [著之又也亦统俗通并全堪]称(?=[为,]|_)
        众说纷纭 更?不用说 说不[好清上出] 讲[学演稿] 显示[器屏卡] 评论[区家员] 据[点为有] 无可否认 不可否认
        (?:评论|投诉|宣传|判断|报道)(?=[、和与]) (?<=[、和与])(?:评论|投诉|宣传|判断)
        不可(?:预测|预计) 宣传[品部画] 通知[书单] 保证[质品] 发现[号者] 预测[性值] 判断力
        (?:提出|发现|回答|预测|批评|抨击|报道|显示|反映|回应|宣传|评论|投诉|讲|问)[了过](?![,:]|因为|由于|一[点句])
        (?:提出|发现|提到|预测|报道|显示|表示|透露|指出|强调|主张|承诺|宣布|反映)的(?![是话,:]|因为|理由|意思|[这那])
        (?:的|进行|做出|作出|受到|提出)(?:提出|发现|预测|报道|批评|宣传|评论|投诉|判断|估算|威胁|通知|回应|质疑|希望|保证)(?![是说称为,:里中]|[认指显表提写])
        (?<![的们])[这那][个条项份篇些](?:建议|提议|承诺|报道|预测|发现)(?![是说称,:]|[认指显表提])"""
    )
)
# The author's own wish or worry: it covers what follows, but not the grounds given for it.
WISH = any_of("(?:^|我们?[很也真还]?)(?:希望|担心|害怕)")
SUPPOSITION = (
    words("suppose supposing imagine assume assuming let's~say what~if hypothetically")
    + "|"
    + any_of("假设 假定 设想 试想 想象一下")
)
CONDITION = (
    words(
        """if unless when whenever once until provided providing~that (?:as|so)~long~as as~soon~as in~case
        on~condition in~the~event otherwise or~else while whilst whether no~matter every~time each~time
        ^(?:had|were|should)~(?:i|we|you|they|he|she|it|there|the) without(?=~[^,]{1,40},)
        ^where(?=~[^,]{1,60},) ^with(?=~[^,]{1,40},[^,]{1,40}\\b[cw]ould\\b)"""
    )
    + "|"
    + any_of(
        f"""如果 假如 假使 假若 倘若 若 要是 要不是 万一 一旦 只要 只有(?=[^。]{{1,60}}才) 除非 的话 否则
        不然 即使 即便(?!如此) 哪怕 就算 纵使 每当 但凡 (?<!{HAN})当
        (?<!{HAN})如(?=[有需遇不未无能要再因被]|发[现生]|[^,]{{1,20}},[^,]{{0,6}}[则就请将应可会需])
        (?<!{HAN})等到 (?<![小同准及按暂平临])时(?=,) 的时候
        (?:情况|前提|条件)下 (?<=,)[这那]样(?![的做]) 才[能会]"""
    )
)
# What follows holds in any case, so only the clause that answers it must stay.
REGARDLESS = any_of("无论(?!如何) 不论 不管")
REPORT = (
    words(
        """says? said saying tells? told telling argues? argued arguing insists? insisted believes?
        believed thinks? thinking thought reckons? suggests? suggested alleges? alleged asserts? asserted
        contends? maintains? warns? warned denies deny denied admits? admitted complains? complained
        explains? explained writes wrote announced announces claimed claiming reported stated noted
        predicts? predicted concluded concludes assumes assumed pretends? pretended heard hear wonders?
        wondered asks? asked expects? hoped hoping wish wishes wished feared worried worry worries afraid
        suspects? convinced promised showed shown proves? proved indicates? implies imply estimated
        swears? swore vows? boasts? boasted declares? declared implied guessed speculates? speculated
        supposes imagines imagined concedes? conceded acknowledges? acknowledged added replied testified
        tweeted grumble[sd] moan(?:s|ed) whisper(?:s|ed) mutter(?:s|ed) brag(?:s|ged) confess(?:es|ed)
        assure[sd]? protest(?:s|ed)?(?=~that) ^per(?=~[^,]{1,30},) remark(?:s|ed) mention(?:s|ed)
        recall(?:s|ed) reckoned contended maintained
        (?:feels?|felt|found|finds?|knows?|knew|read|agrees?|means?)(?=~(?:that|like|the|it|they|we|he|she|you)\\b)"""
    )
    + _NO_COMPLEMENT
    + "|"
    + _NOT_A_NOUN
    + words("claims? reports? states shows? hopes? fears? doubts? promises? estimates? blames?")
    + _NO_COMPLEMENT
    + "|"
    + words(
        """according~to word~(?:is|has~it) ma(?:kes?|de)~out allegedly reportedly supposedly rumou?r~has
        (?:in|by)~(?:his|her|their|(?:\\w+~){0,3}\\w+(?:'s|s'))~(?:view|opinion|words|eyes|account|logic)
        (?:idea|claim|notion|belief|theory|argument|view|story|assumption|suggestion|fear|hope|rumou?r|risk|chance|possibility|worry|excuse|logic|line|position)s?(?:~is|~was|~goes)?(?:~that|(?=:))"""
    )
    + "|"
    + any_of(
        """说 认为 以为 觉得 相信 称 表示 指出 强调 主张 坚持(?=[,:]|因为) 告诉 写道 提到 提出 报道 报导
        宣布 承认 否认 抱怨 警告 解释 回应 透露 (?<![\u3400-\u9fff])根?据 据(?=[说称传悉报])
        根据(?=[^,]{1,16},) 显示 表明 证明 发现 听闻 传言 传闻
        网传 谣传 担心 害怕 希望 但愿 怀疑 预计 预测 指责 批评 呼吁 建议 承诺 (?<![演宣])讲(?![究座台课])
        唠叨 念叨 嘀咕 嚷 埋怨 吐槽 爆出 投诉(?![电热率量]) 反映 爆料 扬言 声明 断言 断定 认定 咬定 坦言 直言
        辩解 推测 猜测 质疑 指控 控诉 提醒 叮嘱 劝(?![阻架]) 吹嘘 宣传(?![单册片栏力费]) 鼓吹 答复 回复 回答
        通知 通报 感叹 感慨 揣测 [误盛疯相流外]传 传出 [痛狠猛怒]批 抨击 斥 谴责 责怪 怪罪 归咎 嘲笑 讽刺
        挖苦 议论 评论 叮咛 嘱咐 告诫 吓唬 恐吓 威胁(?![到着]) 忽悠 骗(?![子局]) 哄 [写标注载][着明] 记载
        交代 澄清 重申 申明 保证(?![金书]) [声放预谎诳明]言 直呼 高呼 喊话 诉苦 哭诉 告知 转告 暗示 声讨
        力陈 判断 推断 估算 料定 深信 坚信 认准 坦承 (?<!我)(?:了解到|得知) 获悉 提议 倡议 判定
        (?:规定|要求)(?=[,:]) 口口声声 登了(?=,)
        [按依]?照[^,]{1,8}的?(?:逻辑|说法|意思|讲法)
        (?:消息|公告|声明|新闻稿?|说法|短信|简讯|来信|口号|广告)(?=[,:]) 放话 喊冤 答应 标榜 许诺 夸口 表态
        [指传写](?=[,:]) 留言
        发文 发帖 问(?![题卷]) (?<!我)(?<!我们)看来
        眼[里中] 的(?:观点|看法|意思|理由|逻辑)是"""
    )
)
# "It's not that A, but B": whatever follows completes the correction.
CORRECTION = words(r"(?:not|isn't|wasn't)~(?:that(?=~\w+~\w+~\w)|because|about)")
DENIAL = (
    words(
        f"""{_NOT}~(?:\\w+~)?(?:think|believe|mean|true|sure|convinced|clear|saying|say|case)
        {_NOT}~(?:(?:agree|buy|accept|follow|see)~)?that(?=~\\w+~\\w)
        {_NOT}~like~(?:we|they|it|i)(?!~(?:because|but|so)\\b)(?=~\\w) {_NOT}~as~(?:if|though)
        no~(?:\\w+~)?(?:evidence|proof|sign|reason|way)
        (?:false|untrue|wrong|myth|lie|nonsense|fallacy|unlikely)~(?:that|to)
        (?:refuses?|hard|difficult|impossible)~to~(?:accept|believe|imagine|see)
        (?:just|simply|merely|only)~because"""
    )
    + "|"
    + any_of(
        f"""(?:不|非|没有?|未|(?<![特分区个性类])别|勿|莫)(?:是|能|要|会|该|应该?|可以?|必|得|全是|完全是)?(?:仅仅?|只是?|单单?|光|就)?是?(?:因为|由于)
        (?<!{HAN})(?:并不是|不是|并非) 不是说 并不是说 不代表 不意味着? 不等于 不能说
        难以?(?:想象|想像|相信|说) 并非(?=[^,]{{0,40}},只是) 谈不上 不见得 未必
        不一定
        没有?人(?:规定|说|要求|保证) 不认为 不觉得 不相信 不信 不确定 (?:没有?|无|缺乏)(?:任何)?(?:证据|理由)
        (?<!{HAN})(?:不要|别|不能|不应该?)"""
    )
)
HEDGE = (
    words(
        """maybe perhaps possibly probably presumably apparently likely seems? seemed appears? appeared
        seemingly arguably (?:chances|odds)~are possible i~guess (?:may|might|could|must)~(?:well~)?have
        (?:may|might|could)~be~that"""
    )
    + "|"
    + any_of(
        """也许 或许 可能(?!会) 大概 恐怕 似乎 好像 仿佛 貌似 估计 多半 说不定 搞不好 兴许 应该是 想必
        我猜 看起来 (?<!我)感觉(?=是|像) [八九]成又?是 大约是 怕是 疑似 疑因 看样子 没准 莫非"""
    )
)
INTERROGATIVE = any_of(
    "是不是 是否 会不会 能不能 有没有 要不要 该不该 能否 为什么 为何 为啥 咋 干嘛 难道 凭什么 怎么 何必 岂 吗"
)
CORRELATIVE = (
    words(f"{_NOT}~(?:only|just|merely|simply|so~much) either neither")
    + "|"
    + any_of("不但 不仅 不只 不光 不单 非但 要么 与其 宁可 宁愿 (?<![\u3400-\u9fff])或者")
)
# Negations that a following "because" explains rather than falls under.
PLAIN_NEGATION = words(
    f"""(?<!you\\s)(?:can't|cant|cannot|can~not|couldn't|could~not)
    {_NOT}~(?:work|working|able|afford|enough|fair|safe|possible|affordable|viable)
    (?:is|are|was|were|have|has|had|there's)~no"""
)
NEGATION = words(
    f"{_NOT} wont arent wasnt shouldnt wouldnt no(?!,) nobody none nothing nor hardly rarely seldom few"
)
PROHIBITION = any_of(
    """可能会 避免 防止 禁止 (?:没有?|未)(?=[^,]{0,40},(?:然后|进而|从而))
    严禁 不能 不要 不该 不应 不可以 不得(?!不) 不准 不许"""
)
MODAL = words("may might could") + "|" + any_of("(?<![社机工委议公开学])会 将 应该")
RELATIVE = words(
    """who whom whose which where why how what
    (?<=\\w\\s)that(?=~(?:is|are|was|were|has|have|can|will|would|\\w+ed)~\\w)"""
)
# A "that" which describes a noun, as against one after a verb: "the mayor avers that".
NOUN_AND_THAT = r"\b(?:the|an?|any|every|some|many|all) (?:[a-z-]+|[a-z-]+ [a-z-]+(?<!s)(?<!ed)) that\b"
EMBEDDING = r":|(?<=\w )that(?=(?: (?!because\b|so\b|but\b)[\w']+){2})"

# At the end of a sentence, these reach back over all of it.
CLOSING_TAG = (
    r", *(?:or so |so |as |at least )?(?:[\w']+ ){0,4}"
    + words(
        """said says say claims? claimed argues? argued wrote reports? reported told~\\w+ thinks believes
        added warned heard hear guess suppose insists? insisted reckons? maintains alleges? alleged warns
        promises promised explained explains admits admitted announced suggests fears? hopes? seems"""
    )
    + r"(?: [\w']+){0,3}$|"
    + words("according~to")
    + r"[^,]*$|(?:, *| )"
    + words("maybe perhaps probably apparently allegedly supposedly reportedly i~guess or~not")
    + r"$|, *(?:if|unless|provided|assuming|as long as)\b[^,]*$|"
    + any_of(
        """的话$ 吧$ ,[^,]{1,8}(?:说|表示|认为|称|写道)的?$ [这那]种(?:说法|观点|想法|逻辑) 的说法
        ,(?:也许|或许|大概|可能)$"""
    )
)
# Speech after a colon, with no quotation marks to show in which sentence it ends.
OPEN_SPEECH = r"(?:说|道|表示|said|says|wrote) ?: *[^ _]"
# The author's own voice, back after someone else's.
OWN_VOICE = (
    words(
        """i i'm i've in~fact actually in~reality (?:that|this)(?:'s|~is)~(?:not|wrong|false|nonsense)
        (?:he|she|they)(?:'s|'re|~is|~are)~wrong the~(?:data|evidence|figures|facts)"""
    )
    + "|"
    + any_of("我(?!们) 其实 实际上 事实")
)
# Nameless opponents, whom the author cites in order to answer them with a "but".
OPPONENTS = words(
    """(?:some|many|others|one|those~who)(?:~people)?(?:~(?:may|might|could|can|would|will|often))?
        it(?:'s|~is|~(?:can|could|may|might)~be|~has~been)(?:~often)?"""
)
# After a "but", these make a condition of what went before.
PROVISO = (
    words(
        "only~(?:if|when|once|after|as~long|so~long|on~condition) not~(?:if|unless|until) provided providing"
    )
    + "|(?:前提|条件)[是为]|有[个一]+(?:前提|条件)|[^,]{0,16}才(?:行|可以|好)$|仅限|只限"
)
# A second reason that is denied or offered instead of the first.
RIVAL_REASON = (
    words("(?:not|or|but|than|nor)(?:~\\w+)?~because")
    + "|"
    + any_of("而不是 而非 ,不是 还是因为 或是?因为 或者是?因为")
)
