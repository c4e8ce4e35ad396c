#!/usr/bin/env python3
"""Run clang-tidy over a configured build tree, one unity unit (a module) at a time."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compile_commands import Unit, read_units

ROOT = Path(__file__).resolve().parent.parent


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

    def wanted(unit: Unit) -> bool:
        return is_ours(unit.file, build) and any(
            map(source_folder(unit.file, build).is_relative_to, folders)
        )

    def passes(unit: Unit) -> bool:
        command = [options.program, "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
        command += [str(unit.file), "--", *unit.flags]
        run = subprocess.run(command, cwd=unit.directory, capture_output=True, text=True)
        if run.returncode != 0:
            print(run.stdout + run.stderr, flush=True)
        return run.returncode == 0

    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(passes, filter(wanted, read_units(build))))
    print(f"clang-tidy: {results.count(True)} of {len(results)} units are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
