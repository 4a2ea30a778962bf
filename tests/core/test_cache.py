import tempfile

from puzzlemill.core.cache import kernel_cache


def test_without_a_cache_a_users_processes_share_a_folder_unless_others_can_write_it(
    tmp_path, monkeypatch, caplog
):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("PUZZLEMILL_CACHE", str(tmp_path / "a file"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    choose = kernel_cache.__wrapped__
    shared = choose()
    assert (shared.parent, choose()) == (tmp_path, shared)
    assert "PUZZLEMILL_CACHE" in caplog.text
    shared.chmod(0o777)
    assert choose() != shared
