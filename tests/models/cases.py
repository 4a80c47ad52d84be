"""Model-labelled pairs, in none of which the rules find anything."""

CONFLICT = ("Night buses are a waste of money.", "Night buses are worth every penny.")
SAME = ("Bus fares are too expensive.", "The price of a bus ticket is too high.")
UNRELATED = ("Night buses are a waste of money.", "The library needs more books for children.")

CASES = [
    (*CONFLICT, "conflict"),
    ("Crime in the town has risen this year.", "There is less crime in the town this year.", "conflict"),
    ("夜班公交的票价太贵了。", "夜班公交的票价一点都不高。", "conflict"),
    ("我支持開放共乘計程車。", "共乘計程車絕對不可以開放。", "conflict"),
    ("Rents in the city are rising.", "城里的房租正在下降。", "conflict"),
    (*SAME, "same"),
    ("公交车票太贵了。", "公交车的票价太高。", "same"),
    (*UNRELATED, None),
    ("Night buses help nurses get home.", "Night buses should be electric.", None),
    ("夜班公交的票价太贵了。", "图书馆需要更多儿童读物。", None),
    ("夜班公交方便护士回家。", "夜班公交应该使用电动车。", None),
    ("Are night buses a waste of money?", "Night buses are worth every penny.", None),
    ("I am 19 years old.", "I am 45 years old.", None),
    ("我今年十九岁。", "我今年四十五岁。", None),
    ("I am in favour of night buses.", "I am against night buses.", "conflict"),
    ("That is wrong.", "That is right.", None),
]

# The models read each of these, but not both together.
LONG_TOGETHER = tuple(" ".join([text] * 35) for text in CONFLICT)
LONG_ALONE = " ".join([CONFLICT[0]] * 100)
