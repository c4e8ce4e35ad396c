"""Reads a build tree's compile_commands.json, for clang's tools."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path

GCC_ONLY = {"-Winvalid-pch", "-fpch-preprocess", "-fno-semantic-interposition"}


@dataclass(frozen=True)
class Unit:
    file: Path
    directory: Path
    flags: tuple[str, ...]


def compiler_flags(command: str, unit: str) -> tuple[str, ...]:
    """The unit's flags without its output and its precompiled header, which suits one compiler."""
    words = iter(shlex.split(command)[1:])
    flags: list[str] = []
    for word in words:
        if word in ("-o", "-include", "-Xclang"):
            next(words)
        elif word not in (*GCC_ONLY, "-c", unit) and not word.startswith("--param="):
            flags.append(word)
    return tuple(flags)


def read_units(build: Path) -> list[Unit]:
    entries: list[dict[str, str]] = json.loads((build / "compile_commands.json").read_text())
    return [
        Unit(
            Path(entry["directory"], entry["file"]),
            Path(entry["directory"]),
            compiler_flags(entry["command"], entry["file"]),
        )
        for entry in entries
    ]
