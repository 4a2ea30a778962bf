import re
import shutil
import tarfile
import zipfile

import httpx

from puzzlemill import __version__
from tests.install.conftest import ROOT, run
from tests.support.commands import wait_until


def test_wheel_has_every_source_file_and_the_sdist_little_else(dist):
    homes = {"service/": "", "workers/": "", "migrations/": "puzzlemill/_migrations/"}
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    sources = {
        home + name.removeprefix(folder): name
        for folder, home in homes.items()
        for name in run(*listing, folder, cwd=ROOT).splitlines()
    }
    with zipfile.ZipFile(*dist.glob("*.whl")) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == sources.keys()
        assert f"puzzlemill-{__version__}.dist-info/licenses/LICENSE" in wheel.namelist()
    with tarfile.open(*dist.glob("*.tar.gz")) as sdist:
        others = {name.partition("/")[2] for name in sdist.getnames()} - set(sources.values())
    assert others == {".gitignore", "LICENSE", "PKG-INFO", "README.md", "pyproject.toml"}
    assert "puzzlemill/py.typed" in sources


def test_its_user_can_write_to_neither_the_package_nor_a_home(installed):
    for folder in ("pathlib.Path(puzzlemill.__file__).parent", "pathlib.Path.home()"):
        result = installed.run_python("-c", f"import pathlib, puzzlemill; ({folder} / 'x').touch()")
        assert f"Permission denied: '{installed.place}" in result.stderr
    assert installed("--version").stdout == f"puzzlemill {__version__}\n"


def test_main_job_runs(installed):
    jobs = installed.json_lines("batch", "examples/bank.toml", "--workers", 1, "--json")
    jobs += installed.json_lines("generate", "crossword", "--words=space", "--count=2", "--json")
    installed("export", "--format", "jsonl", "--out", "bank.jsonl")
    assert len(installed.json_lines("replay", "--file", "bank.jsonl")) == sum(
        job["count"] for job in jobs
    )


def test_frozen_seeds_give_the_same_puzzles(installed):
    shutil.copytree(ROOT / "tests" / "frozen", installed.folder / "frozen")
    result = installed.run_python("frozen/digests.py", "--large")
    assert result.returncode == 0, result.stdout + result.stderr


def test_web_page_is_served(installed):
    server = installed.start("serve", "--port", 0)
    wait_until(lambda: "Serving on" in server.log() or server.poll() is not None)
    (url,) = re.findall(r"http://\S+", server.log())
    static = ROOT / "service" / "puzzlemill" / "web" / "static"
    with httpx.Client(base_url=url, trust_env=False) as http:
        assert http.get("/").content == (static / "index.html").read_bytes()
        assert http.get("/static/base.css").content == (static / "base.css").read_bytes()
        assert http.get("/api/v1/banks").is_success
    installed.stop_all()


def test_playable_page_is_packed_from_the_installed_modules(installed):
    installed("generate", "maze", "--count", 1, "--bank", "play")
    installed("export", "--format", "html", "--out", "pages", "--bank", "play")
    (page,) = (installed.folder / "pages").iterdir()
    assert '"puzzlemill/play/table.js":"data:text/javascript' in page.read_text()


def test_missing_extra_is_named_and_then_makes_a_booklet(installed):
    installed("generate", "maze", "--count", 1, "--bank", "print")
    booklet = ["export", "--format", "pdf", "--out", "booklet.pdf", "--bank", "print"]
    assert "[print]" in installed(*booklet, status=2).stderr
    installed.install(f"puzzlemill[print] @ {installed.source}")
    installed(*booklet)
    assert (installed.folder / "booklet.pdf").read_bytes().startswith(b"%PDF")


def test_missing_extra_is_named_and_then_makes_a_data_set(installed):
    installed("generate", "maze", "--count", 1, "--bank", "data")
    data_set = ["export", "--format", "parquet", "--out", "data", "--bank", "data"]
    assert "[parquet]" in installed(*data_set, status=2).stderr
    installed.install(f"puzzlemill[parquet] @ {installed.source}")
    installed(*data_set)
    assert (installed.folder / "data" / "data.parquet").read_bytes().startswith(b"PAR1")


def test_added_kind_installs_and_runs_with_nowhere_to_keep_its_kernels(installed):
    installed.install(ROOT / "examples" / "lights")
    result = installed("generate", "lights", "--count=1", "--bank=lights", PUZZLEMILL_CACHE="")
    assert "done: 1 of 1" in result.stdout
    assert "Set PUZZLEMILL_CACHE" in result.stderr
