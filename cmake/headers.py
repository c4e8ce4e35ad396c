#!/usr/bin/env python3
"""Compile each public header alone, with nothing precompiled."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"


def compiles(header: Path) -> bool:
    command = [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", f"-I{SOURCE}", "-xc++", "-"]
    line = f"#include <{header.relative_to(SOURCE)}>\n"
    return subprocess.run(command, input=line, text=True).returncode == 0


def main() -> int:
    headers = [path for path in sorted(SOURCE.rglob("*.hpp")) if "detail" not in path.relative_to(SOURCE).parts]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(compiles, headers))
    print(f"{results.count(True)} of {len(results)} public headers compile alone")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
