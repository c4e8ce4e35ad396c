"""What simulation code may not use, as clang-query matchers, and what to write instead."""

import re

INEXACT = (
    "a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|hypot|cbrt|erfc?|[lt]?gamma"
    "|[jy][01n]|fma|fmin|fmax|lerp|polar|beta|expint|riemann_zeta|(assoc_|sph_)?(legendre|laguerre)"
    "|hermite|(comp_)?ellint_[123]|(cyl|sph)_(bessel(_[ijk])?|neumann)"
)
# Highway fuses or estimates these on some processors and not on others.
INEXACT_VECTOR = "(Neg)?Mul(Add|Sub)|ApproximateReciprocal(Sqrt)?"
DRAWS = "s?rand(om|_r)?|[a-z]rand48|arc4random.*|(random_)?shuffle|sample|generate_canonical"
SOURCES = "[a-z_]+_distribution|random_device|default_random_engine"
UNORDERED = "::(unordered_[a-z_]*|(flat|node)_hash_)(map|set)$"
# It goes before a `matchesName`, which is slow.
THEIRS = "anyOf(isExpansionInSystemHeader(), isImplicit())"


def of_library(names: str) -> str:
    """A declaration with one of these names, from the C or C++ library and not from the game."""
    pattern = f"^::(std::(__[a-z0-9]+::)?(ranges::)?)?(__builtin_)?({names})$"
    return f'namedDecl({THEIRS}, matchesName("{pattern}"))'


def use_of(declaration: str, rule: str) -> str:
    """A use by name. In a template it counts if the name can mean nothing else."""
    settled = f"declRefExpr(to({declaration}))"
    pending = (
        f"unresolvedLookupExpr(hasAnyDeclaration({declaration}), "
        f"unless(hasAnyDeclaration(unless({declaration}))))"
    )
    return f'{settled}.bind("{rule}"), {pending}.bind("{rule}")'


def mention_of(declaration: str, rule: str) -> str:
    return f'typeLoc(loc(qualType(hasDeclaration({declaration})))).bind("{rule}")'


def type_of(declaration: str) -> str:
    return f"hasUnqualifiedDesugaredType(recordType(hasDeclaration({declaration})))"


def queries() -> list[str]:
    """Each binds what it finds to the name of a rule."""
    container = f'cxxRecordDecl(isSameOrDerivedFrom(matchesName("{UNORDERED}")))'
    complex_number = 'cxxRecordDecl(hasName("::std::complex"))'
    node_iterator = 'cxxRecordDecl(matchesName("::_Node_(const_)?iterator$"))'
    measures = '"::(_S?Size|_Empty|__s?size|__empty)::"'
    walks = '"^::(std::(__[a-z0-9]+::)?(ranges::|c?begin$|erase_if$)|fmt::.*join$)"'
    statements = [
        use_of(of_library(f"({INEXACT})[fl]?"), "maths"),
        use_of(f'namedDecl({THEIRS}, matchesName("^::hwy::.*::({INEXACT_VECTOR})$"))', "vector"),
        f"callExpr(callee({of_library('abs|arg|sqrt')}), "
        f'hasAnyArgument(hasType({type_of(complex_number)}))).bind("maths")',
        use_of(of_library(DRAWS), "random"),
        f'cxxConstructExpr(hasType({type_of(of_library(SOURCES))})).bind("random")',
        f'memberExpr(member({of_library("type_in(fo|dex)::hash_code")})).bind("hash")',
        # A range-for calls `begin` too.
        f'memberExpr(member(cxxMethodDecl(hasAnyName("begin", "cbegin"), ofClass({container}))))'
        '.bind("unordered")',
        'cxxOperatorCallExpr(hasOverloadedOperatorName("++"), '
        f'hasArgument(0, hasType({type_of(node_iterator)}))).bind("unordered")',
        f"callExpr(callee(functionDecl({THEIRS}, matchesName({walks}), "
        f"unless(matchesName({measures})))), "
        f'hasAnyArgument(hasType({type_of(container)}))).bind("unordered")',
    ]
    types = [mention_of(of_library(SOURCES), "random"), mention_of(of_library("hash"), "hash")]
    ours = "unless(isExpansionInSystemHeader())"
    return [
        f"match stmt({ours}, anyOf({', '.join(statements)}))",
        f"match typeLoc({ours}, anyOf({', '.join(types)}))",
    ]


MATHS_FIXES = {
    **{name: f"orrery::{name}" for name in ("sin", "cos", "tan", "atan2", "exp", "log", "pow")},
    "hypot": "orrery::length",
    "fmin": "orrery::lesser",
    "fmax": "orrery::greater",
    "lerp": "orrery::mix",
    "fma": "a * b + c",
}


def message(rule: str, written: str) -> str:
    """The cause and the fix, for a finding at the name `written`."""
    if rule == "maths":
        name = re.sub(r".*::|__builtin_", "", written)
        fix = MATHS_FIXES.get(name) or MATHS_FIXES.get(re.sub("[fl]$", "", name))
        return (
            f"{written} is the platform's maths, whose results differ between libraries. "
            f"Write {fix or 'it with the functions of orrery/core/math.hpp'}."
        )
    return {
        "vector": f"{written} rounds differently on different processors. Use Mul, Add and Div.",
        "random": "the library's random numbers differ between platforms. Use orrery::Random.",
        "hash": "the library's hashes differ between platforms. "
        "Use orrery::hash_value or hash_text.",
        "unordered": "the order of an unordered container differs between libraries. "
        "Use std::map or a sorted vector, or only look things up.",
    }[rule]
