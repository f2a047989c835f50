"""The Linux install script, round a stand-in for the program that records its arguments."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import bundle
from gm_screen.services.campaign import Campaign

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")

OURS = "application/x-gmscreen"


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {', '.join(tools)}")


class User:
    def __init__(self, home):
        self.home, self.download = home, home / "Pobrane pliki" / "gm-screen-1"
        self.data, self.command = home / "moje dane", home / ".local" / "bin" / "gm-screen"
        self.installed = self.data / "gm-screen-program"
        self.entry = self.data / "applications" / "gm-screen.desktop"
        for name in ("_internal/old.so", "licences/CONTENTS.txt", "LICENSE", "NOTICES.md"):
            (self.download / name).parent.mkdir(parents=True, exist_ok=True)
            (self.download / name).touch()
        (self.download / "gm-screen").write_text('#!/bin/sh\nprintf "[%s]" "$@"\n')
        (self.download / "gm-screen").chmod(0o755)
        bundle.add_desktop_files(self.download)

    def run(self, *command):
        environment = {"HOME": self.home, "XDG_DATA_HOME": self.data, "PATH": os.defpath, "LANG": "C.UTF-8"}
        return subprocess.check_output(command, env=environment, cwd=self.home, encoding="utf-8", timeout=30)

    def install(self):
        self.run(self.download / "install.sh")

    def uninstall(self):
        self.run(self.installed / "install.sh", "--uninstall")

    def type_of(self, file):
        return self.run("gio", "info", "--attributes=standard::content-type", file).split()[-1]


@pytest.fixture
def user(tmp_path):
    return User(tmp_path / "Żaneta Łęcka")


def test_the_command_works_after_the_download_is_deleted(user):
    user.install()
    shutil.rmtree(user.download)
    assert user.run(user.command, "a b") == "[a b]"
    assert (user.data / "icons/hicolor/48x48/apps/gm-screen.png").is_file()


@needs("desktop-file-validate", "gio")
@pytest.mark.parametrize("name", ["Żaneta Łęcka", 'Tom\'s "$5" & `more` \\ here'])
def test_the_desktop_entry_is_valid_and_hands_over_the_campaign(tmp_path, name):
    user = User(tmp_path / name)
    user.install()
    campaign = user.home / "Bród na Wiśle.gmscreen"
    assert user.run("desktop-file-validate", user.entry) == ""
    assert user.run("gio", "launch", user.entry, campaign) == f"[{campaign}]"


@needs("update-mime-database", "update-desktop-database", "gio")
def test_a_campaign_is_known_by_its_name_or_its_header(user):
    user.install()
    Campaign.create(campaign := user.home / "ford.gmscreen", "grim").close()
    with closing(sqlite3.connect(foreign := user.home / "foreign")) as database:
        database.execute("CREATE TABLE things (name)")
    assert user.type_of(campaign) == OURS
    assert user.type_of(shutil.copy(campaign, user.home / "renamed")) == OURS
    assert user.type_of(foreign) != OURS
    assert user.run("gio", "mime", OURS).splitlines()[0].endswith("gm-screen.desktop")


def test_a_new_version_leaves_nothing_of_the_old(user):
    user.install()
    (user.download / "_internal/old.so").rename(user.download / "_internal/new.so")
    user.install()
    assert [file.name for file in (user.installed / "_internal").iterdir()] == ["new.so"]


def test_a_broken_download_leaves_the_installed_version_whole(user):
    user.install()
    shutil.rmtree(user.download / "licences")
    with pytest.raises(subprocess.CalledProcessError):
        user.install()
    assert (user.installed / "licences/CONTENTS.txt").is_file()
    assert not (user.installed / ".new").exists()


def test_the_installed_script_can_install_again(user):
    user.install()
    user.run(user.installed / "install.sh")
    assert user.run(user.command, "x") == "[x]"


def test_uninstalling_removes_all_that_was_installed(user):
    user.install()
    user.uninstall()
    assert not [*user.data.rglob("*gm-screen*"), *user.data.rglob("*gmscreen*")]
    assert not user.command.is_symlink()


def test_a_campaign_beside_the_program_and_a_command_from_pip_are_spared(user):
    user.command.parent.mkdir(parents=True)
    user.command.write_text("from pip")
    user.install()
    (campaign := user.installed / "ford.gmscreen").write_text("years of play")
    user.install()
    user.uninstall()
    assert (campaign.read_text(), user.command.read_text()) == ("years of play", "from pip")


def test_an_unknown_option_installs_nothing(user):
    with pytest.raises(subprocess.CalledProcessError):
        user.run(user.download / "install.sh", "--remove")
    assert not user.data.exists()
