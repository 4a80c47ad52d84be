"""The residents of an invented six-storey block argue about adding a lift."""

from arena.demo import chinese_crowd
from arena.demo.script import Child, Evidence, Neighbour, Script, Side

SCRIPT = Script(
    name="{}（虚构）",
    host="何主任",
    passer_by="大刘",
    voter="住户{}",
    question="三号楼上下楼难的问题该怎么解决？",
    briefing=(
        "这场辩论是虚构的，其中的人物、地点和数字也都是虚构的。"
        "三号楼建于1996年，共六层、二十四户，没有电梯。明年小区改造，方案要在年底前报上去。"
    ),
    sides=(
        Side(
            name="加装电梯",
            speaker="周阿姨",
            opening="高层的老人下楼太难了，所以三号楼应该加装电梯。",
            position="加装电梯",
            reason="下楼太难",
            evidence=Evidence(
                "四楼以上有七位老人每周下楼不到两次。",
                {"source": "社区上门走访记录", "sample": "四至六楼共十二户", "temporal_validity": "去年冬天"},
            ),
            ground="膝盖不好的人下一趟楼要歇三四回。",
            objection="这栋楼的电梯只能停在半层，未必帮得上这些老人。",
            crowd=chinese_crowd.LIFT,
        ),
        Side(
            name="座椅升降机",
            speaker="老陈",
            opening="外挂电梯会挡住低层的采光，所以三号楼应该装楼道座椅升降机。",
            position="座椅升降机",
            reason="低层的采光",
            evidence=Evidence(
                "五号楼装电梯后一楼客厅每天少了约一小时日照。",
                {
                    "source": "五号楼住户的前后对比记录",
                    "methodology": "连续七天定时拍照",
                    "conflict_of_interest": "我自己住一楼",
                },
            ),
            ground="我们的楼道宽度够装轨道。",
            objection="隔壁小区的玻璃井道电梯就没怎么影响一楼采光。",
            crowd=chinese_crowd.STAIRLIFT,
        ),
        Side(
            name="先买服务",
            speaker="小林",
            opening="不少住户负担不起设备的费用，所以三号楼应该先购买上下楼服务。",
            position="上下楼服务",
            reason="负担不起",
            evidence=Evidence(
                "二十四户里有九户表示拿不出一万元以上。",
                {"source": "楼内不记名问卷", "representativeness": "有三户出租房没联系上业主"},
            ),
            ground="靠退休金生活的家庭很难一次拿出一大笔钱。",
            objection="预约上门的服务应付不了半夜看急诊这样的事。",
            crowd=chinese_crowd.SERVICE,
        ),
    ),
    neighbour=Neighbour(
        speaker="吴师傅",
        contrast="楼道去年刚粉刷过，但是楼梯间太暗了。",
        reworded="太暗",
        branches=("三楼以上的楼梯间太暗了。", "楼梯间一到傍晚就太暗了。"),
        merged="三楼以上的楼梯间一到傍晚就太暗了。",
        proposal="三楼以上的楼梯间一到傍晚就看不清台阶。",
        evidence=Evidence(
            "三楼以上的八盏楼道灯坏了五盏。",
            {"source": "本人逐层查看", "reproducibility": "谁都可以上楼去数"},
        ),
        hasty_cause="物业五月换了人，所以车棚搬到了北门。",
        mistaken="车棚",
        distorted_question="以后的钱根本没人管。",
        question="三个方案每年的后续费用各由谁来出？",
    ),
    verified_note="我周二晚上去数过，确实坏了五盏。",
    unresolved_note="走访是在冬天做的，分不清是楼梯难走还是天冷不想出门。",
    differing_notes=("我看过全部照片，时间对得上。", "前后两次拍照不在同一个季节。"),
    aside="周四上午社区活动室可以免费量血压。",
    abuse="你们这些人全是蠢货。",
    why_concealed="辱骂其他参与者。",
    left_draft="关于电动车充电我还没想好怎么说。",
    child=Child(
        question="停在半层的电梯对老人有多大用处？",
        positions=("只爬半层对大多数老人来说已经轻松多了。", "坐轮椅的人连半层台阶也过不去。"),
        poll="关于停在半层的电梯，哪种看法更接近你的想法？",
    ),
    poll="你更希望三号楼采用哪个方案？",
    themes={
        "费用和补贴": "补贴|钱|划算|省得多|按月|好租|租户|费",
        "老人和孩子出行": "下过楼|买菜|婴儿车|老人|担架|都会老|多少人需要",
        "采光和噪音": "窗户|开灯|夜班|卧室|吵上|愿意忍|采光|挡",
        "施工和协商": "基坑|点头|谈成|吵下去|慢一点|拆迁|一个星期",
    },
    opposites=("加装电梯很便宜。", "加装电梯很贵。"),
    note="请先选一个主题，看看各方怎么说，再回应一个观点。十四号开业主会。",
)
