"""Acting as an ordinary user, since root ignores the modes of files."""

import os
import pwd
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def ordinary_user():
    """Yields a folder of the user's own. Under root, this process is `nobody` for the block.

    That user may be unable to read the checkout, so load what the block needs beforehand.
    """
    folder, nobody = Path(tempfile.mkdtemp(prefix="puzzlemill-user-")), pwd.getpwnam("nobody")
    is_root = os.geteuid() == 0
    if is_root:
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        os.setresgid(nobody.pw_gid, nobody.pw_gid, 0)
        os.setresuid(nobody.pw_uid, nobody.pw_uid, 0)
    try:
        yield folder
    finally:
        if is_root:
            os.setresuid(0, 0, 0)
            os.setresgid(0, 0, 0)
        for parent, folders, _ in os.walk(folder):
            for name in folders:
                Path(parent, name).chmod(0o700)
        shutil.rmtree(folder)
