"""Debian 13 in a folder, kept between runs. Making one needs root and debootstrap."""

import shutil
import subprocess
from pathlib import Path

import platformdirs

_AUTHORITIES = "usr/local/share/ca-certificates"


def debian_root(*packages):
    """What debian:trixie-slim is made from, with these packages."""
    name = "-".join(["debian-trixie", *packages[:1]])
    root = platformdirs.user_cache_path("harmonies", ensure_exists=True) / name
    complete = root.with_suffix(".complete")
    if not complete.exists():
        shutil.rmtree(root, ignore_errors=True)
        for command in (
            ["debootstrap", "--variant=minbase", "trixie", root],
            ["chroot", root, "apt-get", "install", "--yes", "--no-install-recommends", *packages],
            ["chroot", root, "apt-get", "clean"],
        ):
            subprocess.run(command, check=True)
        if Path("/", _AUTHORITIES).is_dir():  # pip may be behind a proxy that this machine trusts.
            shutil.copytree(Path("/", _AUTHORITIES), root / _AUTHORITIES, dirs_exist_ok=True)
        complete.touch()
    return root
