"""A real `arena serve` on a free port of this machine."""

import json
import subprocess
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener


@contextmanager
def running(*words, **how):
    """Yields the server's standard output."""
    with subprocess.Popen(
        [*map(str, words), "--port", "0"], stdout=subprocess.PIPE, encoding="utf-8", **how
    ) as server:
        try:
            yield server.stdout
        finally:
            server.terminate()


@contextmanager
def serving(*words, **how):
    """Yields what the server announced as JSON. It is listening by then."""
    with running(*words, "--json", **how) as out:
        announced = ""
        for line in out:
            announced += line
            if line[0] != " " and line.rstrip().endswith("}"):
                break
        yield json.loads(announced)


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=60) as reply:
        return reply.read().decode()
