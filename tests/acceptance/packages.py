"""Packages that add a kind of puzzle, without the wait for an installer."""

from pathlib import Path

LIGHTS = Path(__file__).parents[2] / "examples" / "lights"


def installed(folder, package, entry_points):
    """Write what an installer would, and return the variables that put it on the path."""
    record = folder / "site" / f"{package}-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
    lines = [f"{kind} = {engine}" for kind, engine in entry_points.items()]
    (record / "entry_points.txt").write_text("\n".join(["[puzzlemill.kinds]", *lines]))
    return {"PYTHONPATH": f"{folder / 'site'}:{LIGHTS}"}
