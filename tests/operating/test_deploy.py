"""The set-ups in deploy/ give Arena a home folder that it may use."""

import re

from tests.web.clients import ROOT


def test_the_units_home_is_its_writable_folder_and_no_other_home_is_forbidden():
    """libpq drops TLS if it is refused a look under the home folder, and the models are cached there."""
    unit = (ROOT / "deploy/arena.service").read_text(encoding="utf-8")
    settings = dict(re.findall(r"^(?:Environment=)?(\w+)=(.*)", unit, re.MULTILINE))
    assert settings["HOME"] == f"/var/lib/{settings['StateDirectory']}"
    assert settings["ProtectHome"] == "tmpfs"


def test_the_images_home_is_its_volume():
    image = (ROOT / "deploy/Dockerfile").read_text(encoding="utf-8")
    assert re.findall(r"--home-dir (\S+)", image) == [re.search(r"^VOLUME (\S+)", image, re.MULTILINE)[1]]
