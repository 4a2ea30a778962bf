import tempfile
from functools import partial

from puzzlemill.core.cache import _spare_home


def test_without_a_cache_a_users_processes_share_a_folder_unless_others_can_write_it(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    choose = partial(_spare_home.__wrapped__, tmp_path / "read-only")
    shared = choose()
    assert (shared.parent, choose()) == (tmp_path, shared)
    assert "PUZZLEMILL_CACHE" in caplog.text
    shared.chmod(0o777)
    assert choose() != shared
