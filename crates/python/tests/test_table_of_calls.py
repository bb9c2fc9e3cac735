"""The table of calls in docs/library.md has every call of the bindings, and no other."""

import re
from pathlib import Path

import gridbench

ROOT = Path(__file__).parents[3]
KINDS = ["Map", "Octile", "Terrain"]


def table():
    """For each language and kind of map, the names in its column."""
    text = (ROOT / "docs" / "library.md").read_text().split("## Every call")[1].split("\n## ")[0]
    rows = [line.split("|")[2:-1] for line in text.splitlines() if line.startswith("|")][2:]
    found = {}
    for language, *columns in rows:
        for kind, column in zip(KINDS, columns, strict=True):
            found.setdefault((language.strip(), kind), set()).update(re.findall("`(.+?)`", column))
    return found


def test_python():
    for kind in KINDS:
        calls = {name for name in vars(getattr(gridbench, kind)) if not name.startswith("_")}
        assert table()["Python", kind] == calls | {kind}


def test_c():
    header = (ROOT / "crates" / "c" / "include" / "gridbench.h").read_text()
    prefixes = {"Map": "", "Octile": "octile_", "Terrain": "terrain_"}
    listed = {prefixes[kind] + name for kind in KINDS for name in table()["C", kind]}
    assert listed == set(re.findall(r"gridbench_(\w+)\(", header))


def test_rust():
    files = {"Map": "map.rs"}
    files |= {"Octile": "octile.rs", "Terrain": "terrain/mod.rs"}
    for kind in KINDS:
        assert table()["Rust", kind]
        for name in table()["Rust", kind]:
            owner, _, call = name.rpartition("::")
            source = (ROOT / "crates" / "map" / "src" / files[owner or kind]).read_text()
            assert f"pub fn {call}(" in source, name
