"""The checks that look at the store itself hold on PostgreSQL too, and leave nothing behind."""

import psycopg

from tests.cli.running import inside

CHECKS = ["B1", "B2", "B10", "B11", "N7", "N9"]


def test_they_hold_on_schemas_of_their_own(postgres):
    url = postgres.fresh_database()
    report = inside("audit", *CHECKS, "--db", url, "--json").json
    assert [(each["id"], each["result"], each["why"]) for each in report["checks"]] == [
        (id_, "holds", []) for id_ in CHECKS
    ]
    assert "on PostgreSQL" in report["scope"]
    with psycopg.connect(url) as session:
        left = "SELECT 1 FROM information_schema.tables WHERE table_schema !~ '^(pg_|information_schema)'"
        assert session.execute(left).fetchall() == []
