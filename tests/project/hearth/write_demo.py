"""write_demo.py PROGRAM: plays a night through --dump, and writes what it did as assets/demo.yaml.

Run it when a change of the engine makes the demo lose."""

import json
import math
import subprocess
import sys
from pathlib import Path

DEMO = Path(__file__).resolve().parent / "assets/demo.yaml"
NAMES = ("Ash", "Birch")
# For each warden, the latest gate first: its first wave, and two places for hay in it.
GATES = (
    ((3, [(12.5, 9.5), (12.5, 10.5)]), (1, [(8.5, 6.5), (9.5, 6.5)])),
    ((3, [(12.5, 3.5), (12.5, 2.5)]), (2, [(16.5, 6.5), (15.5, 6.5)])),
)
lines = [
    "# Both wardens hold the yard until dawn. write_demo.py writes this.",
    "- {tick: 0, command: EnterStage, with: {stage: night}}",
]


def state_at(tick):
    DEMO.write_text("\n".join(lines) + "\n")
    command = [sys.argv[1], "--headless", "--input", DEMO, "--ticks", str(tick), "--dump", "-"]
    dump = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return dump["resources"]["Night"], [entity["components"] for entity in dump["entities"]]


def place_of(thing):
    return thing["orrery.Position"]["x"], thing["orrery.Position"]["y"]


def is_calm(night, things):
    if night["packs_sent"] == 0:
        return night["wait"] > (60 if night["wave"] == 3 else 0)
    if night["wave"] < 3 and night["packs_sent"] == 1:
        return night["wait"] > 90
    hunts = any("Wolf" in one and "fleeing" not in str(one.get("orrery.Effects")) for one in things)
    return night["packs_sent"] == 3 + night["wave"] and not hunts


def walk(player, tick, way):
    longest = 0
    for metres, actions in zip(way, (("left", "right"), ("down", "up"))):
        if abs(metres) > 0.25:
            ticks = max(4, int(abs(metres) * (13 if min(map(abs, way)) > 1 else 9)))
            longest = max(longest, ticks)
            hold = f"hold: {actions[metres > 0]}, until: {tick + ticks}"
            lines.append(f"- {{tick: {tick}, {hold}, player: {player}}}")
    return longest + 9


def act(player, tick, night, things):
    """Gives the ticks until that warden looks again."""
    wardens = {one["orrery.OwnedBy"]["player"]: place_of(one) for one in things if "Warden" in one}
    bales = {place_of(one): one["orrery.Fuel"]["patches"] for one in things if "Bale" in one}
    burning = {
        place: sum(patch["burnt"] for patch in patches) / len(patches)
        for place, patches in bales.items()
        if any(patch["alight"] for patch in patches)
    }
    for wave, places in GATES[player]:
        free = [place for place in places if place not in burning]
        is_held = any(burning.get(place, 1) < 0.75 for place in places)
        if wave > night["wave"] or is_held or not free or not (free[0] in bales or night["hay"]):
            continue
        way = [goal - here for goal, here in zip(free[0], wardens[NAMES[player]])]
        if max(map(abs, way)) >= 0.48 and not (free[0] in bales and math.hypot(*way) < 1.2):
            return walk(player, tick, way)
        if free[0] not in bales:
            lines.append(f"- {{tick: {tick}, tap: lay, player: {player}}}")
        lines.append(f"- {{tick: {tick + 3}, tap: light, player: {player}}}")
        return 30
    return 80


due = [200, 1300]
while True:
    tick = min(due)
    player = due.index(tick)
    night, things = state_at(tick)
    if night["outcome"] != "open" or tick > 7000:
        break
    due[player] += 80 if is_calm(night, things) else act(player, tick, night, things)
lines.append(f"- {{tick: {tick}, tap: light}}  # so that the script lasts until the end")
print(state_at(tick)[0])
