#!/usr/bin/env python3
"""Run clang-tidy over a configured build tree, one unity unit (a module) at a time. The rules of
the determinism lint ride along, since parsing is most of the cost of both."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import determinism_lint as determinism
import determinism_rules
from compile_commands import Unit, read_units

ROOT = Path(__file__).resolve().parent.parent

# Parsing these again for each unit would take half of the time, so they are precompiled.
STANDARD = (
    "algorithm", "array", "atomic", "chrono", "cmath", "deque", "filesystem", "functional", "map",
    "memory", "mutex", "optional", "set", "span", "string", "variant", "vector", "fmt/format.h",
)
TESTING = "gtest/gtest.h"
# A unit outside the engine gets the first of these that it includes.
ENGINE = ("orrery/testing.hpp", "orrery/orrery.hpp", "orrery/game/running_game.hpp")
AS_LIBRARY = "--system-header-prefix=orrery/"
# A plugin gets these, and leaves the folders below it to their own units.
PLUGIN = ("orrery/game/plugin.hpp", "orrery/rules/commands.hpp", "orrery/rules/moments.hpp")
BELOW_PLUGINS = ("core", "ecs", "contracts", "input", "codec", "frame", "timeline", "rules", "game")
INCLUDE = re.compile(r'^#include [<"](.+)[>"]', re.MULTILINE)

SIMULATION = ("core", "ecs", "contracts", "input", "timeline", "rules", "game", "plugins")
SIMULATED = (ROOT / "examples", *(ROOT / "src/orrery" / folder for folder in SIMULATION))
BREACH = re.compile(r"^(.+):(\d+):(\d+): warning: (\w+) \[custom-determinism", re.MULTILINE)


def write_configuration(folder: Path) -> Path:
    """The repository's, with checks whose message is the name of a determinism rule."""
    checks = [
        {
            "Name": f"determinism-{number}",
            "Query": query,
            "Diagnostic": [
                {"BindName": rule, "Message": rule, "Level": "Warning"}
                for rule in sorted(set(re.findall(r'\.bind\("(\w+)"\)', query)))
            ],
        }
        for number, query in enumerate(determinism_rules.queries())
    ]
    path = folder / "clang-tidy.yaml"
    path.write_text(f"{(ROOT / '.clang-tidy').read_text()}CustomChecks: {json.dumps(checks)}\n")
    return path


def source_folder(unit: Path, build: Path) -> Path:
    """The folder of the repository that a unit is made from."""
    if not unit.is_relative_to(build):
        return unit.parent
    parts = unit.relative_to(build).parts
    return ROOT.joinpath(*parts[: parts.index("CMakeFiles")])


def is_ours(unit: Path, build: Path) -> bool:
    generated = unit.is_relative_to(build) and unit.parent.name != "Unity"
    return unit.suffix in (".cpp", ".cxx") and unit.is_relative_to(ROOT) and not generated


def flags_of(unit: Unit) -> list[str]:
    """Without those in which it would differ from a precompiled header."""
    differing = ("-O", "-DORRERY_NO_MAIN", "-DGTEST_HAS_PTHREAD", "-fPI")
    return [flag for flag in unit.flags if not flag.startswith(differing)]


def included_by(unit: Unit) -> set[str]:
    """The headers that it names, and that those of the project do."""
    folders = [Path(flag[2:]) for flag in unit.flags if flag.startswith("-I")]
    names: set[str] = set()
    seen, waiting = {unit.file}, [unit.file]
    while waiting:
        file = waiting.pop()
        for name in INCLUDE.findall(file.read_text(errors="replace")):
            names.add(name)
            found = {folder / name for folder in [file.parent, *folders]} - seen
            seen |= found
            waiting += filter(Path.is_file, found)
    return names


def trusts_engine(unit: Unit, build: Path) -> bool:
    """Whether the engine's headers are left to other units. The sample projects see them all."""
    folder = source_folder(unit.file, build).relative_to(ROOT)
    return folder.parts[0] in ("tests", "bench", "examples") and folder != Path("tests/project")


def is_plugin(unit: Unit, build: Path) -> bool:
    return source_folder(unit.file, build).is_relative_to(ROOT / "src/orrery/plugins")


def shared_headers(unit: Unit, build: Path) -> tuple[str, ...]:
    if any(flag.startswith("-m") for flag in unit.flags):
        return ()  # it is compiled for another processor
    if source_folder(unit.file, build).is_relative_to(ROOT / "src"):
        return (*STANDARD, *PLUGIN) if is_plugin(unit, build) else STANDARD
    names = included_by(unit)
    engine = [header for header in ENGINE if header in names][:1]
    return (*STANDARD, *({TESTING} & names), *engine)


def precompile(headers: tuple[str, ...], compiler: str | None, folder: Path) -> list[str]:
    """The flags that give a unit those headers, or none where there is no clang."""
    if compiler is None:
        return []
    source = folder / f"{hash(headers):x}.hpp"
    source.write_text("".join(f"#include <{header}>\n" for header in headers))
    command = [compiler, "-std=c++20", "-DNDEBUG", "-ffp-contract=off", "-fno-math-errno"]
    command += [f"-I{ROOT / 'src'}", "-fpch-instantiate-templates", str(source)]
    if headers != STANDARD:
        command.append(AS_LIBRARY)
    subprocess.run([*command, "-o", f"{source}.pch"], check=True)
    return ["-include-pch", f"{source}.pch"]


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

    paths = [path for path in SIMULATED if any(map(path.is_relative_to, folders))]
    paths += [folder for folder in folders if any(map(folder.is_relative_to, SIMULATED))]
    simulated = {file for path in paths for file in determinism.files_in(path)}
    breaches: set[determinism.Finding] = set()
    searched: set[Path] = set()

    def passes(unit: Unit, ready: list[str]) -> bool:
        command = [options.program, "--quiet", f"--config-file={configuration}", str(unit.file)]
        simulates = determinism.is_made_from(unit, simulated)
        if simulates:
            command += ["--experimental-custom-checks", "--checks=custom-*"]
            command += ["--warnings-as-errors=-custom-*", "--extra-arg=-H"]
        elif source_folder(unit.file, build).is_relative_to(ROOT / "tests"):
            # It reads all of a precompiled header, which doubles the time of these units.
            command.append("--checks=-readability-identifier-naming")
        command += ["--", *flags_of(unit), *ready]
        if trusts_engine(unit, build):
            command.append(AS_LIBRARY)
        elif is_plugin(unit, build):
            command += [f"{AS_LIBRARY}{below}/" for below in BELOW_PLUGINS]
        run = subprocess.run(command, cwd=unit.directory, capture_output=True, text=True)
        if run.returncode != 0:
            print(run.stdout + determinism.INCLUDED.sub("", run.stderr).strip(), flush=True)
        if simulates:
            searched.update(determinism.files_read(unit, run.stderr))
            breaches.update(
                determinism.Finding((unit.directory / file).resolve(), int(line), int(column), rule)
                for file, line, column, rule in BREACH.findall(run.stdout)
            )
        return run.returncode == 0

    units = list(filter(wanted, read_units(build)))
    needs = [shared_headers(unit, build) for unit in units]
    shared = [headers for headers in set(needs) if headers and needs.count(headers) > 2]
    compiler = shutil.which(options.program.replace("clang-tidy", "clang++"))
    with ThreadPoolExecutor(options.jobs) as pool, tempfile.TemporaryDirectory() as folder:
        configuration = write_configuration(Path(folder))
        made = pool.map(lambda headers: precompile(headers, compiler, Path(folder)), shared)
        flags = dict(zip(shared, made))
        results = list(pool.map(passes, units, [flags.get(headers, []) for headers in needs]))
    print(f"clang-tidy: {results.count(True)} of {len(results)} units are clean")
    status = determinism.lint(paths, build, breaches, searched) if simulated else 0
    return status if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
