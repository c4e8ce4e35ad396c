"""What a game may rely on that no declaration says: a class's traits, and what a header brings."""

import re
from collections.abc import Iterator

from api_reader import SOURCE, Declaration, Header, parsed

TRAITS = ("aggregate", "default_constructible", "copy_constructible", "move_constructible",
          "copy_assignable", "move_assignable")


def classes_in(declarations: list[Declaration]) -> Iterator[Declaration]:
    for one in declarations:
        if one.members is not None and one.text.startswith(("struct ", "class ")):
            yield one
            yield from classes_in(one.members)


def traits_of(headers: list[Header]) -> Iterator[str]:
    classes = [one for header in headers for one in classes_in(header.declarations)]
    questions = "".join(
        f"asked_{index}_{trait} = std::is_{trait}_v<{one.text.split()[0]} {one.scope}::{one.name}>,"
        for index, one in enumerate(classes)
        for trait in TRAITS
    )
    *_, answers = parsed(f"enum Asked {{{questions}}};").get_children()
    holds = {one.spelling for one in answers.get_children() if one.enum_value}
    for index, one in enumerate(classes):
        words = [trait for trait in TRAITS if f"asked_{index}_{trait}" in holds]
        if words[-4:] == list(TRAITS[-4:]):
            words[-4:] = ["copyable"]
        if one.overrides_needed:
            words.append(f"abstract in {one.overrides_needed}")
        yield f"{one.scope}::{one.name} is: {', '.join(words) or 'none'}"


def included_by(header: str, found: set[str]) -> set[str]:
    for path in re.findall(r"^#include <(orrery/.*)>", (SOURCE / header).read_text(), re.M):
        if path not in found:
            found.add(path)
            included_by(path, found)
    return found


def brought_by_umbrellas() -> Iterator[str]:
    for umbrella in sorted(path.name for path in SOURCE.glob("orrery/*.hpp")):
        for path in sorted(included_by(f"orrery/{umbrella}", set())):
            if "/detail/" not in path:
                yield f"{umbrella} brings {path.removeprefix('orrery/')}"
