"""Finds what the public headers declare, with libclang."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Index  # type: ignore[import]
from clang.cindex import TranslationUnit

SOURCE = Path(__file__).resolve().parent.parent / "src"
PRIVATE = "For the engine"

CLASSES = (
    CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.UNION_DECL, CursorKind.ENUM_DECL,
    CursorKind.CLASS_TEMPLATE, CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
)
FUNCTIONS = (
    CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD,
    CursorKind.CONSTRUCTOR, CursorKind.CONVERSION_FUNCTION, CursorKind.FRIEND_DECL,
)
ORDERED = (CursorKind.FIELD_DECL, CursorKind.ENUM_CONSTANT_DECL)
NAMES = (
    CursorKind.VAR_DECL, CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPE_ALIAS_TEMPLATE_DECL,
    CursorKind.CONCEPT_DECL, CursorKind.USING_DECLARATION,
)


@dataclass
class Declaration:
    scope: str
    text: str
    comment: str
    place: int | None = None  # among the fields or the enumerators, whose order counts
    members: list["Declaration"] | None = None
    name: str = ""
    overrides_needed: int = 0


@dataclass
class Header:
    path: str  # as it is included
    purpose: str
    declarations: list[Declaration] = field(default_factory=list)


def public_headers() -> list[str]:
    paths = (path.relative_to(SOURCE) for path in SOURCE.rglob("*.hpp"))
    return sorted(str(path) for path in paths if "detail" not in path.parts)


def parsed(after: str = "") -> Cursor:
    """All the public headers, and then that code."""
    unit = Index.create().parse(
        "all.cpp",
        ["-std=c++20", f"-I{SOURCE}"],
        [("all.cpp", "".join(f"#include <{path}>\n" for path in public_headers()) + after)],
        TranslationUnit.PARSE_SKIP_FUNCTION_BODIES,
    )
    if errors := [str(one) for one in unit.diagnostics if one.severity >= one.Error]:
        raise SystemExit("\n".join(errors))
    return unit.cursor


def one_line(text: str) -> str:
    text = " ".join(re.sub(r"//[^\n]*|\[\[.*?\]\]|\binline\b", "", text).split())
    return re.sub(r"([(<{]) ", r"\1", text)


def before_body(text: str, is_constructor: bool) -> str:
    """Up to the brace, or a constructor's colon, that no bracket holds."""
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter == "(") - (letter == ")")
        is_colon = is_constructor and text[at : at + 3] == " : "
        if depth == 0 and (is_colon or (letter == "{" and not text[:at].endswith("requires "))):
            return text[:at].strip()
    return text


class Reader:
    def __init__(self) -> None:
        self.sources = {path: (SOURCE / path).read_bytes() for path in public_headers()}
        self.seen: set[str] = set()

    def declaration(self, cursor: Cursor, source: bytes, scope: str) -> Declaration | None:
        kind = cursor.kind
        text = one_line(source[cursor.extent.start.offset : cursor.extent.end.offset].decode())
        comment = " ".join(re.sub(r"///<?", "", cursor.raw_comment or "").split())
        is_elsewhere = cursor.semantic_parent != cursor.lexical_parent
        if PRIVATE in comment or is_elsewhere or text.startswith(("extern template", "friend class")):
            return None
        if kind in CLASSES:
            if "{" not in text:
                return None
            members = self.members(cursor, source, f"{scope}::{cursor.spelling}")
            pure = sum(one.is_pure_virtual_method() for one in cursor.get_children())
            head = before_body(text, False)
            return Declaration(scope, head, comment, None, members, cursor.spelling, pure)
        if kind in FUNCTIONS:
            text = before_body(text, True)
            if "= delete" in text or text.startswith("friend struct"):
                return None
        elif kind not in (*ORDERED, *NAMES):
            return None
        if kind not in NAMES and re.search(r"\bdetail::", re.sub(r"requires.*|= .*", "", text)):
            return None
        if kind == CursorKind.VAR_DECL and len(text) > 160:
            text = re.sub(r" ?[={].*", "", text)
        # A specialisation has the scope of its template.
        key = f"{scope} {cursor.semantic_parent.displayname} {text}"
        if key in self.seen:
            return None
        self.seen.add(key)
        return Declaration(scope, text, comment)

    def members(self, whole: Cursor, source: bytes, scope: str) -> list[Declaration]:
        found: list[Declaration] = []
        is_engines, last_end, place = False, whole.extent.start.offset, 0
        for cursor in whole.get_children():
            between = source[last_end : cursor.extent.start.offset]
            is_engines |= f" // {PRIVATE}.\n".encode() in between
            is_engines &= cursor.kind != CursorKind.CXX_ACCESS_SPEC_DECL
            last_end = cursor.extent.end.offset
            place += cursor.kind in ORDERED
            is_hidden = cursor.access_specifier == AccessSpecifier.PRIVATE
            if is_engines or (is_hidden and cursor.kind != CursorKind.FRIEND_DECL):
                continue
            if member := self.declaration(cursor, source, scope):
                member.place = place if cursor.kind in ORDERED else None
                found.append(member)
        return found

    def read_namespace(self, namespace: Cursor, scope: str, header: Header) -> None:
        for cursor in namespace.get_children():
            if cursor.kind != CursorKind.NAMESPACE:
                if found := self.declaration(cursor, self.sources[header.path], scope):
                    header.declarations.append(found)
            elif cursor.spelling != "detail":
                self.read_namespace(cursor, f"{scope}::{cursor.spelling}", header)

    def read(self) -> list[Header]:
        headers: dict[str, Header] = {}
        for path, source in self.sources.items():
            opening = source.decode().split("#pragma once")[0]
            header = Header(path, re.sub(r"^// ?", "", opening, flags=re.MULTILINE).strip())
            for macro in sorted(set(re.findall(r"^#define (\w+(?:\(.*?\))?)", source.decode(), re.M))):
                if not macro.startswith(("ORRERY_JOIN", "ORRERY_ENTRY", "ORRERY_INSTRUMENT")):
                    header.declarations.append(Declaration("", f"#define {macro}", ""))
            headers[str(SOURCE / path)] = header
        for cursor in parsed().get_children():
            if cursor.kind == CursorKind.NAMESPACE and cursor.spelling == "orrery":
                if known := headers.get(cursor.location.file.name):
                    self.read_namespace(cursor, "orrery", known)
        return list(headers.values())
