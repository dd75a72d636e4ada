"""Where stored data lives, and what the system says about that place."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

DATABASE = "games.db"
LOCKS = "locks"

_MOUNTS = Path("/proc/self/mounts")
_NETWORK_TYPES = ("9p", "afs", "ceph", "cifs", "fuse.glusterfs", "fuse.sshfs", "nfs", "smb")
_WINDOWS_DRIVE_REMOTE = 4


class FileStatus(NamedTuple):
    inode: int
    size: int
    changed: int  # in nanoseconds


MISSING = FileStatus(-1, 0, 0)


def data_folder() -> Path:
    if home := os.environ.get("TRESSETTE_HOME"):
        # Path.expanduser raises where there is no home folder.
        return Path(os.path.expanduser(home))  # noqa: PTH111
    from platformdirs import user_data_path

    return user_data_path("tressette", appauthor=False)


def database_path(folder: Path | None) -> Path:
    path = (folder or data_folder()) / DATABASE
    with suppress(OSError):  # the working folder has been removed
        path = path.absolute()
    return path


def file_status(path: Path) -> FileStatus:
    with suppress(OSError):
        status = path.stat()
        return FileStatus(status.st_ino, status.st_size, status.st_mtime_ns)
    return MISSING


def is_on_network(path: Path) -> bool:
    """Whether another machine serves this path. Only Linux and Windows are asked."""
    path = Path(os.path.realpath(path))
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetDriveTypeW(path.anchor) == _WINDOWS_DRIVE_REMOTE)
    try:
        mounts = [line.split(" ") for line in os.fsdecode(_MOUNTS.read_bytes()).split("\n") if line]
    except OSError:
        return False
    types = {point.replace(r"\040", " "): kind for _, point, kind, *_ in mounts}
    nearest = next((types[str(folder)] for folder in path.parents if str(folder) in types), "")
    return nearest.startswith(_NETWORK_TYPES)
