"""Whether the disk under Redis is full."""

import os
from pathlib import Path

# `serve` sets it for its children. Only the private Redis has a folder that we can look at.
FOLDER_VARIABLE = "HARMONIES_PRIVATE_REDIS_FOLDER"
FULL = "the disk of Redis is full"
# Redis exits when a write fails, so writes stop while there is still room for those under way.
RESERVE_BYTES = 4 << 20


def is_full(folder: Path) -> bool:
    try:
        disk = os.statvfs(folder)
    except OSError:
        return False
    # Some file systems count no blocks, or no inodes.
    no_room = disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < RESERVE_BYTES
    return no_room or (disk.f_files > 0 and disk.f_favail == 0)


def explains(error_text: str) -> bool:
    """Whether a full disk is behind this error from Redis."""
    if "No space left on device" in error_text or "Disk quota exceeded" in error_text:
        return True
    folder = os.environ.get(FOLDER_VARIABLE)
    return bool(folder and is_full(Path(folder)))
