#!/usr/bin/env python3
"""Times the examples' whole frames, or runs benchmarks, in this tree and beside another commit."""

import argparse
import json
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OWN_BUILD = ROOT / "build" / "release"
# These hold the passes that are listed.
OUTER_LAPS = {"raster.render", "gpu.render", "gpu.wait"}
MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3}


@dataclass(frozen=True)
class Timing:
    mean: float
    p95: float | None = None
    note: str = ""


Timings = dict[str, Timing]


def run(*words: str | Path) -> str:
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{words[0]} failed.")
    return done.stdout


def build_commit(revision: str, targets: list[str]) -> Path:
    """In a tree of its own, which is kept for the next comparison."""
    asked = ["git", "-C", str(ROOT), "rev-parse", "--verify", "--quiet", "--end-of-options"]
    found = subprocess.run([*asked, revision + "^{commit}"], stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        print(f'There is no commit "{revision}".', file=sys.stderr)
        sys.exit(2)
    commit = found.stdout.strip()
    folder = ROOT / "build" / "against" / commit[:12]
    source, build = folder / "source", folder / "build"
    if not (build / "build.ninja").exists():
        source.mkdir(parents=True, exist_ok=True)
        run("git", "-C", ROOT, "archive", "--output", folder / "source.tar", commit)
        run("tar", "-xf", folder / "source.tar", "-C", source)
        run("cmake", "-G", "Ninja", "-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=Release",
            "-DORRERY_TESTS=OFF")
    print(f"Building {commit[:12]}.", file=sys.stderr)
    present = [name for name in targets if name == "orrery-bench" or (source / "examples" / name).is_dir()]
    if present:
        run("cmake", "--build", build, "--target", *present)
    return build


def time_frames(build: Path, examples: list[str], ticks: int, flags: list[str]) -> Timings:
    timings: Timings = {}
    for name in examples:
        program = build / "bin" / name
        demo = build / "bin" / f"{name}-assets" / "demo.yaml"
        for renderer in ("gpu", "cpu") if program.exists() else ():
            words = [str(program), "--time-frames", "-", "--renderer", renderer, "--ticks", str(ticks)]
            words += ["--input", str(demo)] if demo.exists() else []
            done = subprocess.run(words + flags, capture_output=True, text=True)
            if done.returncode != 0:
                print(f"{program}, {renderer}: {done.stderr.strip()}", file=sys.stderr)
                continue
            report = json.loads(done.stdout)
            laps = [lap for lap in report["laps"] if lap["name"] not in OUTER_LAPS][:3]
            note = ", ".join(f"{lap['name']} {lap['milliseconds']:.2f}" for lap in laps)
            timings[f"{name}/{renderer}"] = Timing(report["mean_ms"], report["p95_ms"], note)
    return timings


def time_cases(build: Path, pattern: str, flags: list[str]) -> Timings:
    text = run(build / "bin" / "orrery-bench", f"--benchmark_filter={pattern}", "--benchmark_format=json", *flags)
    cases = json.loads(text)["benchmarks"] if text.strip() else []
    return {case["name"]: Timing(case["real_time"] * MILLISECONDS[case["time_unit"]])
            for case in cases if not case.get("error_occurred")}


def median_of(rounds: list[Timings], name: str) -> Timing | None:
    found = [timings[name] for timings in rounds if name in timings]
    middle = statistics.median_low([timing.mean for timing in found] or [0])
    return next((timing for timing in found if timing.mean == middle), None)


def compare(measure: Callable[[Path], Timings], builds: list[Path], count: int) -> bool:
    """The builds take turns, so that a machine's changing load falls on both."""
    rounds: list[list[Timings]] = [[] for _ in builds]
    for _ in range(count):
        for own, build in zip(rounds, builds):
            own.append(measure(build))
    names = list(rounds[0][0])
    width = max(map(len, names + ["milliseconds"]))
    more = f" {'other mean':>10} {'its p95':>8} {'ratio':>6}" if len(builds) > 1 else ""
    print(f"{'milliseconds':<{width}} {'mean':>9} {'p95':>8}{more}")
    for name in names:
        ours, *theirs = (median_of(own, name) for own in rounds)
        if ours is None:
            continue
        line = f"{name:<{width}} {ours.mean:9.3f} {tail_of(ours):>8}"
        for other in theirs:
            if other is None:
                line += f" {'none':>10} {'':>15}"
            else:
                line += f" {other.mean:10.3f} {tail_of(other):>8} {ours.mean / other.mean:6.2f}"
        print(f"{line}  {ours.note}".rstrip())
    return bool(names)


def tail_of(timing: Timing) -> str:
    return "" if timing.p95 is None else f"{timing.p95:.3f}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__,
                                     epilog="What follows -- goes to each program.")
    parser.add_argument("filter", nargs="?", default=".", help="a regular expression")
    parser.add_argument("--frames", action="store_true", help="time examples, not benchmarks")
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--ticks", type=int, default=120, help="of each example (120)")
    parser.add_argument("--rounds", type=int, help="for the median (1, or 3 with --against)")
    words = sys.argv[1:] + ["--"]
    options = parser.parse_args(words[: words.index("--")])
    flags = words[words.index("--") + 1 : -1]
    try:
        pattern = re.compile(options.filter)
    except re.error as problem:
        parser.error(f"the filter is no regular expression: {problem}")
    names = sorted(path.parent.name for path in (ROOT / "examples").glob("*/CMakeLists.txt"))
    examples = [name for name in names if name != "gallery" and pattern.search(name)]
    targets = examples if options.frames else ["orrery-bench"]
    if not targets:
        parser.error("no example matches. Examples: " + " ".join(names))
    run("cmake", "--build", OWN_BUILD, "--target", *targets)
    builds = [OWN_BUILD] + ([build_commit(options.against, targets)] if options.against else [])

    def measure(build: Path) -> Timings:
        if options.frames:
            return time_frames(build, examples, max(options.ticks, 2), flags)
        return time_cases(build, options.filter, flags)

    return 0 if compare(measure, builds, max(options.rounds or 2 * len(builds) - 1, 1)) else 1


if __name__ == "__main__":
    sys.exit(main())
