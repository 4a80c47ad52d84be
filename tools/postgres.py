"""Find PostgreSQL 15 or later, or install it, and run private servers. Prints its programs' folder."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, Self

import psycopg

from tools.installing import apt_commands, succeeds

_OLDEST = 15
_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Program Files/PostgreSQL/*/bin",
)
_USER = "arena"


class NoPostgres(Exception):
    pass


def find() -> Path:
    """ARENA_POSTGRES, else the folder of a server on PATH or in a usual place."""
    if chosen := os.environ.get("ARENA_POSTGRES"):
        if _is_recent(Path(chosen)):
            return Path(chosen)
        raise NoPostgres(f"ARENA_POSTGRES is {chosen}, which does not hold PostgreSQL {_OLDEST} or later.")
    for folder in filter(_is_recent, _candidates()):
        return folder
    raise NoPostgres("PostgreSQL was not found. Run python -m tools.postgres, or set ARENA_POSTGRES.")


def _candidates() -> Iterator[Path]:
    if found := shutil.which("initdb"):
        yield Path(found).resolve().parent
    for place in _USUAL_PLACES:
        yield from sorted(Path(Path.home().anchor).glob(place), reverse=True)


def _is_recent(folder: Path) -> bool:
    try:
        said = subprocess.run([folder / "initdb", "--version"], capture_output=True, text=True).stdout
    except OSError:
        return False
    version = re.search(r"\d+", said)
    return version is not None and int(version[0]) >= _OLDEST


def installers() -> Iterator[list[list[str]]]:
    """Each way to install PostgreSQL here, as its commands."""
    if commands := apt_commands("postgresql"):
        yield commands
    if shutil.which("brew"):
        yield [["brew", "install", "postgresql@17"]]


def find_or_install() -> Path:
    ways = installers()
    while True:
        try:
            return find()
        except NoPostgres:
            # Installing another would not mend a wrong ARENA_POSTGRES.
            if os.environ.get("ARENA_POSTGRES"):
                raise
        if not any(all(map(succeeds, commands)) for commands in ways):
            raise NoPostgres("PostgreSQL could not be installed. Install it, or set ARENA_POSTGRES.")


class PrivateServer:
    """A server on loopback with a password of its own. `with` starts it, and then removes every trace.

    Its files are in a new folder under `within`. `settings` go to postgresql.conf: `fsync="off"`, say.
    """

    def __init__(self, within: Path | None = None, **settings: object) -> None:
        self.programs = find()
        self.folder = Path(tempfile.mkdtemp(prefix="arena-postgres-", dir=within))
        self.data = self.folder / "data"
        self.log = self.folder / "log"
        self.password = secrets.token_hex(12)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 200,
            **settings,
        }
        self._numbers = count(1)
        self._owner = _unprivileged()

    def __enter__(self) -> Self:
        try:
            self._create()
            self.start()
        except BaseException:
            shutil.rmtree(self.folder)
            raise
        return self

    def __exit__(self, *_error: object) -> None:
        if self.is_running:
            self.stop(abruptly=True)
        shutil.rmtree(self.folder)

    @property
    def is_running(self) -> bool:
        return (self.data / "postmaster.pid").exists()

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://{_USER}:{self.password}@127.0.0.1:{self.port}/{database}"

    def fresh_database(self, options: str = "") -> str:
        """The URL of a new, empty database. `options` are those of CREATE DATABASE."""
        name = f"store_{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def run(self, sql: str) -> None:
        with psycopg.connect(self.url(), autocommit=True) as session:
            session.execute(sql)

    def start(self) -> None:
        self._program("pg_ctl", "start", "--wait", "--timeout=300", "-D", self.data, "-l", self.log)

    def stop(self, *, abruptly: bool = False) -> None:
        """Abruptly is like a crash: nothing is flushed, and the next start recovers from the log."""
        self._program("pg_ctl", "stop", "--wait", "-D", self.data, "-m", "immediate" if abruptly else "fast")

    def _create(self) -> None:
        password = self.folder / "password"
        password.write_text(self.password, encoding="ascii")
        if self._owner:
            for path in (self.folder, password):
                shutil.chown(path, self._owner["user"], self._owner["group"])
        self._program(
            *("initdb", "-D", self.data, "-U", _USER, f"--pwfile={password}", "--auth=scram-sha-256"),
            *("--encoding=UTF8", "--no-locale", "--no-sync"),
        )
        with (self.data / "postgresql.conf").open("a", encoding="utf-8") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())

    def _program(self, name: str, *arguments: object) -> None:
        # Not a pipe: on Windows the server would inherit it, and keep it open.
        with tempfile.TemporaryFile() as output:
            command = [str(word) for word in (self.programs / name, *arguments)]
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            if subprocess.run(command, cwd=self.folder, **streams, **self._owner).returncode:
                output.seek(0)
                said = output.read() + (self.log.read_bytes()[-2000:] if self.log.exists() else b"")
                raise NoPostgres(f"{name} failed:\n{said.decode(errors='replace')}")


def _unprivileged() -> dict[str, Any]:
    """PostgreSQL refuses to run as root."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def main() -> int:
    try:
        print(find_or_install())
    except NoPostgres as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
