"""`arena serve` never exits by itself, so it is in none of the sweeps over every command."""

import json
import socket
import subprocess
import sys

import pytest

from arena.core.context import Visitor
from arena.features.accounts import actions as accounts
from tests.cli.running import ARENA, Ran, environment, inside
from tests.cli.serving import fetch, running, serving


def serve(*options):
    return serving(*ARENA, "serve", *options, env=environment())


def test_it_serves_a_debate_made_on_the_command_line():
    debate = inside("new", "Night buses?", "--json").json["id"]
    assert inside("submit", debate, "Nurses work late", "--confirm", stdin="y\n").status == 0
    with serve("--demo") as started:
        assert started["url"].startswith("http://127.0.0.1:")
        assert json.loads(fetch(f"{started['url']}/healthz")) == {"status": "ok"}
        assert "/api/v1/ask" in json.loads(fetch(f"{started['url']}/openapi.json"))["paths"]
        assert "Nurses work late" in fetch(f"{started['url']}/d/{debate}")
    assert [each["id"] for each in inside("debates", "--json").json["debates"]] == [debate]


def test_it_prints_addresses_whole_and_fills_a_new_store_with_the_demos():
    with running(*ARENA, "serve", "--demo", env=environment({"COLUMNS": "40"})) as out:
        addresses = (line.strip() for line in out if line.startswith("http"))
        url, link = next(addresses), next(addresses)
        assert "Become the operator" in fetch(link)
        listed = json.loads(fetch(f"{url}/api/v1/debates"))["debates"]
    assert {each["question"].isascii() for each in listed} == {True, False}


def test_once_there_is_an_operator_a_link_is_printed_only_on_request(host):
    link = accounts.make_operator_link(host).secret
    accounts.become_operator(Visitor(host.store, "[nobody]", "en"), link, "Olga", "a hash")
    with serve() as started:
        assert started["operator_link"] is None
    with serve("--operator-link", "--public-url", "https://arena.example.org/") as started:
        assert started["url"] == "https://arena.example.org"
        assert started["operator_link"].startswith("https://arena.example.org/operator/")


def test_a_port_in_use_is_refused_before_a_store_is_made(db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1, port {port}" in inside("serve", "--port", port).refusal
    assert not db.exists()


@pytest.mark.parametrize("url", ["arena.example.org", "https://example.org/arena", "ftp://example.org"])
def test_a_public_address_that_cannot_work_is_refused(db, url):
    assert "The public address must" in inside("serve", "--port", "0", "--public-url", url).refusal
    assert not db.exists()


@pytest.mark.parametrize("library", ["argon2", "fastapi", "jinja2", "segno", "uvicorn"])
def test_a_missing_library_is_named_in_one_message(db, library):
    program = f"import sys; sys.modules['{library}'] = None; import arena.cli.main as m; sys.exit(m.main())"
    done = subprocess.run(
        [sys.executable, "-c", program, "serve", "--port", "0"],
        env=environment(),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert f"The web app needs {library}" in Ran(done.returncode, done.stdout, done.stderr).refusal
    assert not db.exists()


@pytest.mark.parametrize("proxy", ["*", "proxy.example.org", "10.0.0.1/8", ""])
def test_a_proxy_that_is_no_address_is_refused(db, proxy):
    assert "A proxy is an address" in inside("serve", "--port", "0", "--proxy", proxy).refusal
    assert not db.exists()
