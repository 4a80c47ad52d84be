"""A small Polis export: three comments, the last of them rejected, and twelve voters."""

KEPT, UNVOTED, REJECTED = "Night buses help shift workers.", "夜班车太吵。", "Drivers are all swindlers."
VOTES = {"agree": 8, "disagree": 5, "pass": 1}
_HOUR = 3_600_000


def write_polis(folder):
    folder.mkdir()
    comments = [
        "timestamp,comment-id,author-id,agrees,disagrees,moderated,comment-body",
        f"1500000000000,0,7,8,3,1,{KEPT}",
        f"1500000000001,1,7,0,0,1,{UNVOTED}",
        f"1500000000002,2,9,0,2,-1,{REJECTED}",
    ]
    votes = [(0, voter, vote) for voter, vote in enumerate([1] * 8 + [-1] * 3 + [0])] + [
        (2, 0, -1),
        (2, 1, -1),
    ]
    rows = [f"{1_500_000_000_123 + n * _HOUR},{','.join(map(str, vote))}" for n, vote in enumerate(votes)]
    (folder / "comments.csv").write_text("\n".join(comments), "utf-8")
    (folder / "votes.csv").write_text("\n".join(["timestamp,comment-id,voter-id,vote", *rows]), "utf-8")
    return folder
