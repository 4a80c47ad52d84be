"""Running a system's package manager."""

import os
import shutil
import subprocess
import sys


def apt_commands(package: str) -> list[list[str]]:
    """None at all where there is no apt."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return []
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    return [[*apt, "update"], [*apt, "install", "-y", "--no-install-recommends", package]]


def succeeds(command: list[str]) -> bool:
    print("Running:", *command, file=sys.stderr, flush=True)
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0
    except OSError:
        return False
