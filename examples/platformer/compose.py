"""Synthesises the platformer's sounds into assets/sounds. It needs oggenc, of vorbis-tools."""

import array
import functools
import math
import random
import subprocess
import wave
from collections.abc import Callable, Sequence
from pathlib import Path

RATE = 32_000
FOLDER = Path(__file__).parent / "assets" / "sounds"

Samples = list[float]
# Overtones: a multiple of the note's frequency, a level, and the seconds in which it falls to 1/e.
Timbre = tuple[tuple[float, float, float], ...]
MUSIC_BOX: Timbre = ((1, 1, 0.55), (2, 0.28, 0.3), (3, 0.07, 0.16), (4, 0.12, 0.07))
HARP: Timbre = ((1, 1, 0.4), (2, 0.4, 0.2), (3, 0.18, 0.11), (4, 0.07, 0.07))
BASS: Timbre = ((1, 1, 0.7), (2, 0.45, 0.4), (3, 0.16, 0.2))
PAD: Timbre = ((0.998, 0.5, 9), (1.002, 0.5, 9), (2.003, 0.14, 9))
CHIME: Timbre = ((1, 1, 0.11), (2, 0.2, 0.06), (3, 0.15, 0.04))

EIGHTH = round(RATE * 60 / 104 / 2)  # frames, at 104 beats a minute
# A bar is its bass note, its chord, and eight eighths of melody.
BARS = (
    ("D2", "D3 A3 F#4", "F#5 . A5 . D6 . . A5"),
    ("C#2", "E3 A3 E4", "C#6 . . B5 A5 . E5 ."),
    ("B1", "F#3 B3 D4", "F#5 . B5 . D6 . C#6 B5"),
    ("G1", "G3 B3 D4", "B5 . . A5 G5 . . ."),
    ("D2", "D3 A3 F#4", "F#5 . A5 . D6 . . E6"),
    ("F#2", "F#3 A3 C#4", "F#6 . E6 . C#6 . A5 ."),
    ("G2", "G3 B3 D4", "B5 . D6 . G5 . A5 B5"),
    ("A1", "E3 A3 C#4", "A5 . . . . . . ."),
    ("B1", "F#3 B3 D4", "D6 . C#6 D6 F#6 . . D6"),
    ("G1", "G3 B3 D4", "B5 . A5 B5 D6 . . B5"),
    ("D2", "F#3 A3 D4", "A5 . F#5 A5 D6 . F#6 ."),
    ("A1", "E3 A3 C#4", "E6 . . . C#6 . . ."),
    ("G2", "G3 B3 D4", "D6 . B5 . G5 . B5 D6"),
    ("F#2", "F#3 A3 D4", "A5 . . F#5 D5 . F#5 A5"),
    ("E2", "G3 B3 E4", "G5 . B5 . E6 . D6 B5"),
    ("A1", "E3 A3 C#4", "C#6 . . . A5 . E5 ."),
)


def frequency(name: str) -> float:
    semitones = "C.D.EF.G.A.B".index(name[0]) + name.count("#") + 12 * int(name[-1])
    return 440 * math.pow(2, (semitones - 57) / 12)


def shaped(seconds: float, value: Callable[[float], float], attack: float = 0.003) -> Samples:
    """A function of time, which rises from silence and sinks back over its last quarter."""
    times = (frame / RATE for frame in range(round(seconds * RATE)))
    return [value(t) * min(1, t / attack, 4 * (1 - t / seconds)) for t in times]


@functools.cache
def note(hertz: float, timbre: Timbre, seconds: float, attack: float = 0.003) -> Samples:
    def value(t: float) -> float:
        return sum(
            level * math.exp(-t / decay) * math.sin(math.tau * hertz * multiple * t)
            for multiple, level, decay in timbre
        )

    return shaped(seconds, value, attack)


def slide(start: float, end: float, seconds: float, edge: float, decay: float) -> Samples:
    """A glide between two frequencies. `edge` adds odd overtones."""
    growth = math.log(end / start) / seconds

    def value(t: float) -> float:
        phase = math.tau * start * math.expm1(growth * t) / growth
        overtones = math.sin(3 * phase) / 3 + math.sin(5 * phase) / 5
        return (math.sin(phase) + edge * overtones) * math.exp(-t / decay)

    return shaped(seconds, value)


def noise(seconds: float, low: float, high: float) -> Samples:
    """A dying hiss between two frequencies."""
    draws = random.Random(1)
    parts = [(draws.uniform(low, high), draws.uniform(0, math.tau)) for _ in range(100)]

    def value(t: float) -> float:
        hiss = sum(math.sin(math.tau * hertz * t + phase) for hertz, phase in parts)
        return hiss / 20 * math.exp(-4 * t / seconds)

    return shaped(seconds, value)


def add(track: Samples, samples: Samples, start: int, level: float) -> None:
    """What passes the track's end comes round to its start, so that it loops without a seam."""
    for frame, sample in enumerate(samples, start):
        track[frame % len(track)] += sample * level


def layered(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is its start in seconds, its level and its samples."""
    track = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, level, samples in parts:
        add(track, samples, round(start * RATE), level)
    return track


def run_of(names: str, gap: float, timbre: Timbre, seconds: float) -> Samples:
    notes = [note(frequency(name), timbre, seconds) for name in names.split()]
    return layered(*((index * gap, 1, samples) for index, samples in enumerate(notes)))


def theme() -> list[Samples]:
    length = len(BARS) * 8 * EIGHTH
    left, right, melody = ([0.0] * length for _ in range(3))
    shaker = noise(0.07, 5000, 9000)

    def place(samples: Samples, eighth: int, level: float, pan: float = 0) -> None:
        add(left, samples, eighth * EIGHTH, level * math.sqrt(1 - pan))
        add(right, samples, eighth * EIGHTH, level * math.sqrt(1 + pan))

    for bar, (root, chord, tune) in enumerate(BARS):
        tones = [frequency(name) for name in chord.split()]
        for beat, level, seconds in ((0, 0.42, 1.1), (4, 0.3, 0.85), (7, 0.2, 0.3)):
            place(note(2 * frequency(root), BASS, seconds, 0.008), bar * 8 + beat, level)
        for tone, pan in zip(tones, (-0.7, 0.7, 0)):
            place(note(tone, PAD, 2.8, 0.6), bar * 8, 0.09, pan)
        for beat, name in enumerate(tune.split()):
            step = (0, 1, 2, 1, 0, 2, 1, 2)[beat]
            place(note(tones[step], HARP, 0.9), bar * 8 + beat, 0.15, 0.45 * (step - 1))
            place(shaker, bar * 8 + beat, 0.07 if beat % 2 else 0.03, 0.4)
            if name != ".":
                struck = note(frequency(name) / 2, MUSIC_BOX, 1.8)
                add(melody, struck, (bar * 8 + beat) * EIGHTH, 0.38 if beat % 2 else 0.46)
    place(melody, 0, 1)
    add(left, melody, EIGHTH * 3 // 2, 0.2)  # echoes
    add(right, melody, EIGHTH * 2, 0.14)
    return [left, right]


def write(name: str, channels: Sequence[Samples], peak: float) -> None:
    scale = 32767 * peak / max(abs(sample) for channel in channels for sample in channel)
    data = array.array("h", (round(s * scale) for frame in zip(*channels) for s in frame)).tobytes()
    path = FOLDER / name
    if path.suffix == ".ogg":
        form = ["--raw", "--raw-chan", str(len(channels)), "--raw-rate", str(RATE)]
        command = ["oggenc", "--quiet", "--quality", "2", "--serial", "1", *form, "-o", str(path)]
        subprocess.run([*command, "-"], input=data, check=True)
        return
    with wave.open(str(path), "wb") as file:
        file.setnchannels(len(channels))
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(data)


def main() -> None:
    thud = layered((0, 1, slide(170, 60, 0.12, 0.3, 0.04)), (0, 0.6, noise(0.09, 200, 1500)))
    fall = layered((0, 1, slide(520, 90, 0.36, 0.9, 0.2)), (0, 0.8, noise(0.14, 400, 3500)))
    swoop = layered((0, 1, slide(150, 590, 0.3, 0.2, 0.3)), (0, 0.7, slide(880, 220, 0.3, 0, 0.2)))
    fanfare = layered(
        (0, 1, run_of("D5 F#5 A5 D6", 0.12, MUSIC_BOX, 0.9)),
        (0.6, 1, run_of("B5 C#6", 0.14, MUSIC_BOX, 0.35)),
        (0.9, 0.8, run_of("D4 A4 F#5 A5 D6", 0.025, MUSIC_BOX, 1.9)),
    )
    write("jump.wav", [slide(294, 660, 0.15, 0.5, 0.1)], 0.35)
    write("land.wav", [thud], 0.55)
    write("coin.wav", [run_of("A5 D6", 0.06, CHIME, 0.3)], 0.4)
    write("hurt.wav", [fall], 0.5)
    write("flip.wav", [swoop], 0.35)
    write("lantern.ogg", [run_of("D5 A5 E6", 0.08, MUSIC_BOX, 0.9)], 0.4)
    write("finish.ogg", [fanfare], 0.6)
    write("theme.ogg", theme(), 0.4)


if __name__ == "__main__":
    main()
