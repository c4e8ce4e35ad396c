#!/usr/bin/env python3
"""Run clang-tidy over a configured build tree, one unity unit (a module) at a time."""

import argparse
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GCC_ONLY = {"-Winvalid-pch", "-fpch-preprocess", "-fno-semantic-interposition"}


def compiler_flags(command: str, unit: str) -> list[str]:
    """The unit's flags without its output and its precompiled header, which only g++ can read."""
    words = iter(shlex.split(command)[1:])
    flags: list[str] = []
    for word in words:
        if word in ("-o", "-include"):
            next(words)
        elif word not in GCC_ONLY and word not in ("-c", unit):
            flags.append(word)
    return flags


def source_folder(unit: Path, build: Path) -> Path:
    """The folder of the repository that a unit is made from."""
    if not unit.is_relative_to(build):
        return unit.parent
    parts = unit.relative_to(build).parts
    return ROOT.joinpath(*parts[: parts.index("CMakeFiles")])


def is_ours(unit: Path, build: Path) -> bool:
    generated = unit.is_relative_to(build) and unit.parent.name != "Unity"
    return unit.suffix in (".cpp", ".cxx") and unit.is_relative_to(ROOT) and not generated


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folders", nargs="*", type=Path, default=[ROOT])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--program", default="clang-tidy-22")
    options = parser.parse_args()
    build: Path = options.build.resolve()
    folders: list[Path] = [folder.resolve() for folder in options.folders]
    entries: list[dict[str, str]] = json.loads((build / "compile_commands.json").read_text())

    def wanted(entry: dict[str, str]) -> bool:
        unit = Path(entry["file"])
        return is_ours(unit, build) and any(map(source_folder(unit, build).is_relative_to, folders))

    def passes(entry: dict[str, str]) -> bool:
        command = [options.program, "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
        command += [entry["file"], "--", *compiler_flags(entry["command"], entry["file"])]
        run = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
        if run.returncode != 0:
            print(run.stdout + run.stderr, flush=True)
        return run.returncode == 0

    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(passes, filter(wanted, entries)))
    print(f"clang-tidy: {results.count(True)} of {len(results)} units are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
