#!/usr/bin/python3
"""Write the record of the public API and its reference, or with --check compare them.

A line that leaves the record may break somebody's game, so that needs --drop."""

import argparse
import re
import sys
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from api_reader import SOURCE, Declaration, Header, Reader
from api_traits import brought_by_umbrellas, traits_of

ROOT = SOURCE.parent
REFERENCE = ROOT / "docs/api"

# What is public without being C++: where it is written, and the pattern that finds each.
FLAG = r'"(?:-\w,)?(--[a-z-]+)"'
ROUTE = r'"(/[a-z][a-z./]*)"'
OTHER_NAMES = (
    ("game flag", "src/orrery/app/detail/*flags.cpp", FLAG),
    ("server flag", "src/orrery/server/detail/server_flags.cpp", FLAG),
    ("route", "src/orrery/server/detail/front.cpp", ROUTE),
    ("route", "src/orrery/server/detail/credentials.hpp", ROUTE),
    ("HTTP header", "src/orrery/server/detail/*.cpp", r'header\("(orrery-[a-z]+)"'),
    ("query parameter", "src/orrery/server/detail/queries.cpp",
     r'"(\w+)"(?=(?:, "\w+")*\}\)\);)'),
    ("variable", "src/orrery/**/*.cpp", r'getenv\("(ORRERY_\w+)"'),
    ("CMake target", "src/orrery/**/CMakeLists.txt", r"orrery_module\((\w+)"),
    ("CMake target", "cmake/OrreryPackage.cmake", r"add_library\(orrery::(\w+)"),
    ("CMake function", "cmake/*.cmake", r"function\((orrery_(?:game|shaders))\b"),
    ("CMake option", "CMakeLists.txt", r"option\((ORRERY_\w+)"),
    ("CMake option", "cmake/*.cmake", r"option\((ORRERY_\w+)"),
)


def lines_of(header: str, declarations: list[Declaration]) -> Iterator[str]:
    for one in declarations:
        place = "" if one.place is None else f" #{one.place}"
        yield f"{header} {one.scope.removeprefix('orrery')}{place}: {one.text}".replace(" : ", ": ", 1)
        yield from lines_of(header, one.members or [])


def keywords() -> Iterator[str]:
    text = (ROOT / "cmake/OrreryGame.cmake").read_text().split("PARSE_ARGV 1 game")[1]
    for word in sorted(re.findall(r"[A-Z_]+", text[: text.index(")")])):
        yield f"orrery_game {word}"


def commands() -> Iterator[str]:
    each, whole = (ROOT / "tools/main.cpp").read_text().split("CLI::App app")
    yield from (f"orrery {flag}" for flag in re.findall(FLAG, whole))
    for text in re.split(r'add_subcommand\(\s*"', each)[1:]:
        command = "orrery " + text[: text.index('"')]
        yield command
        yield from (f"{command} {flag}" for flag in sorted(set(re.findall(FLAG, text))))


def record_of(headers: list[Header]) -> list[str]:
    lines: list[str] = []
    for header in headers:
        name = header.path.removeprefix("orrery/")
        lines += [name, *lines_of(name, header.declarations)]
    for what, files, pattern in OTHER_NAMES:
        names = {name for file in ROOT.glob(files) for name in re.findall(pattern, file.read_text())}
        if not names:
            raise SystemExit(f"There is no {what} in {files}.")
        lines += [f"{what} {name}" for name in sorted(names)]
    return [*lines, *keywords(), *commands(), *traits_of(headers), *brought_by_umbrellas()]


def code_of(declarations: list[Declaration], indent: str) -> Iterator[str]:
    def wrapped(text: str, first: str, rest: str) -> list[str]:
        return textwrap.wrap(text, 110, initial_indent=first, subsequent_indent=rest,
                             break_long_words=False, break_on_hyphens=False)

    for one in declarations:
        text = one.text
        if one.members is not None and text.startswith("enum") and not any(
            member.comment for member in one.members
        ):
            text += f" {{ {', '.join(member.text for member in one.members)} }};"
        elif one.members:
            text += " {"
        elif not text.startswith("#"):
            is_enumerator = one.place is not None and re.fullmatch(r"\w+( = .*)?", text)
            text += "," if is_enumerator else ";" if one.members is None else " {};"
        beside = f"{indent}{text}  // {one.comment}"
        if one.comment and not one.members and len(beside) <= 110:
            yield beside
            continue
        yield from wrapped(one.comment, indent + "// ", indent + "// ")
        yield from wrapped(text, indent, indent + "    ")
        if text.endswith(" {"):
            yield from code_of(one.members or [], indent + "  ")
            yield indent + "};"


def section_of(header: Header) -> str:
    prose, _, example = header.purpose.partition("\n\n    ")
    prose = re.sub(r"`[^`]*`|<", lambda found: found[0] if found[0] != "<" else "&lt;", prose)
    parts = [f"## `<{header.path}>`", prose + (f"\n\n    {example}" if example else "")]
    for scope, some in groupby(header.declarations, lambda one: one.scope):
        note = [] if scope in ("orrery", "") else [f"// In {scope}."]
        parts.append("\n".join(["```c++", *note, *code_of(list(some), ""), "```"]))
    return "\n\n".join(parts)


def pages_of(headers: list[Header]) -> dict[Path, str]:
    modules: dict[str, list[Header]] = {}
    for header in headers:
        folders = Path(header.path).parts[1:-1] or ("orrery",)
        modules.setdefault("-".join(folders[: 2 if folders[0] == "plugins" else 1]), []).append(header)
    note = "`./run api` writes this page from the headers."
    pages, rows = {}, []
    for module, own in sorted(modules.items()):
        title = module.replace("-", "/")
        sections = [f"# {title}", f"{note} [All modules](README.md).", *map(section_of, own)]
        pages[REFERENCE / f"{module}.md"] = "\n\n".join(sections) + "\n"
        types = {one.name for header in own for one in header.declarations if one.name}
        rows.append(f"| [{title}]({module}.md) | {', '.join(sorted(types))} |\n")
    pages[REFERENCE / "README.md"] = (
        f"# API reference\n\n{note} All is in the namespace `orrery` unless a page says otherwise.\n"
        "What is not here is [private](../guarantees.md#the-api).\n\n"
        f"| module | types |\n| --- | --- |\n{''.join(rows)}"
    )
    return pages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--drop", action="store_true")
    parser.add_argument("--record", type=Path, default=ROOT / "tests/project/api.txt")
    options = parser.parse_args()
    headers = Reader().read()
    lines = record_of(headers)
    gone = sorted(set(options.record.read_text().splitlines()) - set(lines))
    if gone and not options.drop:
        print("These have left the API, or have changed. If no game can break by that, run")
        print("`./run api --drop`.", *gone, sep="\n  ")
        return 1
    files = {options.record: "\n".join(lines) + "\n", **pages_of(headers)}
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    strays = [path for path in REFERENCE.glob("*") if path not in files]
    if options.check:
        for path in stale + strays:
            print(f"{path} is out of date. Run `./run api`.")
        return 1 if stale or strays else 0
    for path in stale:
        path.parent.mkdir(exist_ok=True)
        path.write_text(files[path])
    for path in strays:
        path.unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
