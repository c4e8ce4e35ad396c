#!/usr/bin/env python3
"""Find what makes simulation code differ between platforms: the platform's maths, its random
numbers and its hashes' order. Files named paint.* or paint_* only draw, and are left out."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import determinism_rules as rules
from compile_commands import Unit, read_units

# The engine's headers, among its sources or where it is installed.
ENGINE = next(
    headers
    for above in Path(__file__).resolve().parents
    for headers in (above / "src", above / "include")
    if (headers / "orrery" / "orrery.hpp").exists()
)
FLAGS = ("-std=c++20", '-DORRERY_ASSETS=""')  # for code that no build describes
SOURCES = (".cpp", ".cc", ".cxx")
HEADERS = (".hpp", ".h", ".hh", ".hxx")
FRAGMENTS = (".inl", ".ipp", ".tpp")  # read only where another file includes them
PROGRAMS = ("clang-query-22", "clang-query-19", "clang-query-18", "clang-query")
DRAWING = ("paint.", "paint_")
EXCEPTION = "determinism-ok:"

BINDING = re.compile(r'^(.+):(\d+):(\d+): note: "(\w+)" binds here$', re.MULTILINE)
INCLUDED = re.compile(r"^\.+ (.+)$", re.MULTILINE)
ERROR = re.compile(r"^.*\berror: .*$", re.MULTILINE)


class BadInput(Exception):
    pass


@dataclass(frozen=True, order=True)
class Finding:
    file: Path
    line: int
    column: int
    rule: str


def files_in(path: Path) -> Iterator[Path]:
    """The simulation code at or under a path, outside hidden folders and build trees."""
    if path.is_dir():
        for entry in path.iterdir():
            apart = entry.name.startswith(".") or (entry / "CMakeCache.txt").exists()
            if not apart and not (entry.is_symlink() and entry.is_dir()):
                yield from files_in(entry)
    elif path.suffix in SOURCES + HEADERS + FRAGMENTS and not path.name.startswith(DRAWING):
        yield path.resolve()


def is_made_from(unit: Unit, files: set[Path]) -> bool:
    if unit.file.parent.name != "Unity":
        return unit.file.resolve() in files
    parts = re.findall(r'#include "(.+)"', unit.file.read_text())
    return any(Path(part).resolve() in files for part in parts)


def search(program: str, unit: Unit) -> tuple[set[Finding], set[Path]]:
    """What breaks a rule in a unit, and the files that it reads."""
    command = [program]
    for line in ("set bind-root false", "set output diag", *rules.queries()):
        command += ["-c", line]
    command += [str(unit.file), "--", "-xc++", *unit.flags, "-w", "-H", "-fno-color-diagnostics"]
    run = subprocess.run(
        command, cwd=unit.directory, capture_output=True, text=True, errors="replace"
    )
    errors = ERROR.findall(run.stderr)
    if errors or run.returncode != 0:
        raise BadInput(
            "\n".join(errors[:5] or [run.stdout + INCLUDED.sub("", run.stderr).strip()])
            + f"\n{unit.file} could not be read. If it needs flags, name its tree with --build."
        )
    findings = {
        Finding((unit.directory / file).resolve(), int(line), int(column), rule)
        for file, line, column, rule in BINDING.findall(run.stdout)
    }
    return findings, files_read(unit, run.stderr)


def files_read(unit: Unit, said: str) -> set[Path]:
    """From what the compiler has said under -H."""
    return {(unit.directory / file).resolve() for file in {*INCLUDED.findall(said), unit.file}}


def search_all(
    program: str, paths: list[Path], files: set[Path], built: list[Unit], seen: set[Path]
) -> set[Finding]:
    """Reads the build's units, then each source and at last each header that is still unread.
    What is in `seen` has been searched already."""
    folders = [ENGINE, *(path if path.is_dir() else path.parent for path in paths)]
    alone = Unit(Path(), Path.cwd(), (*FLAGS, *(f"-I{folder}" for folder in folders)))
    units = [unit for unit in built if is_made_from(unit, files)]
    if units:
        alone = replace(units[0], flags=units[0].flags + alone.flags[len(FLAGS) :])
    units = [unit for unit in units if unit.file.resolve() not in seen]
    found: set[Finding] = set()
    unread = files - seen
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for next_kind in (SOURCES, HEADERS, ()):
            for findings, read in pool.map(lambda unit: search(program, unit), units):
                found |= findings
                unread -= read
            units = [replace(alone, file=file) for file in unread if file.suffix in next_kind]
    return {finding for finding in found if finding.file in files}


def stated_reason(lines: list[str], number: int) -> str | None:
    """From a comment on that line, or from the comment lines just above it."""
    comments = [re.sub(r"""'(\\.|[^'\\])'|"(\\.|[^"\\])*\"""", "''", lines[number - 1])]
    for line in reversed(lines[: number - 1]):
        if not line.lstrip().startswith("//"):
            break
        comments.append(line)
    for comment in comments:
        if stated := re.search(f"// *{EXCEPTION}(.*)", comment):
            return stated[1].strip()
    return None


def complaints(findings: set[Finding]) -> Iterator[str]:
    """One for each line and rule."""
    firsts = {(one.file, one.line, one.rule): one for one in sorted(findings, reverse=True)}
    for finding in sorted(firsts.values()):
        raw = finding.file.read_bytes().splitlines()
        reason = stated_reason([line.decode(errors="replace") for line in raw], finding.line)
        if reason:
            continue
        name = re.match(rb"[\w:]*", raw[finding.line - 1][finding.column - 1 :])
        text = rules.message(finding.rule, name[0].decode() if name else "")
        if reason is not None:
            text += f' Or give a reason after "{EXCEPTION}".'
        yield f"{finding.file}:{finding.line}:{finding.column}: error: {text}"


def lint(paths: list[Path], build: Path | None, known: set[Finding], seen: set[Path]) -> int:
    """`known` is what a search of the files in `seen` has found."""
    program = next(filter(shutil.which, PROGRAMS), None)
    if program is None:
        raise BadInput("This needs clang-query. On Debian: apt install clang-tools-22")
    for path in paths:
        if not path.exists():
            raise BadInput(f"{path}: there is no such file or folder.")
    if build and not (build / "compile_commands.json").exists():
        raise BadInput(
            f"{build} has no compile_commands.json. "
            "Configure it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON."
        )
    files = {file for path in paths for file in files_in(path)}
    if not files:
        raise BadInput(f"There is no simulation code in {', '.join(map(str, paths))}.")
    found = search_all(program, paths, files, read_units(build) if build else [], seen)
    lines = list(complaints(found | {finding for finding in known if finding.file in files}))
    if lines:
        lines.append(f'Where no result depends on it, say why: "// {EXCEPTION} REASON".')
    print("\n".join(lines) or f"determinism: {len(files)} files are clean")
    return 1 if lines else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="folders or files")
    parser.add_argument("--build", type=Path, help="a CMake tree, for the compiler's flags")
    options = parser.parse_args()
    try:
        return lint([path.resolve() for path in options.paths], options.build, set(), set())
    except BadInput as problem:
        print(problem, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
