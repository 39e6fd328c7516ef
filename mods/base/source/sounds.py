"""Makes every file in ../sounds. Run it with Python, numpy and vorbis-tools."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from synthesis import (
    RANDOM,
    Wave,
    between,
    brass,
    crackle,
    decay,
    drift,
    echo,
    glide,
    lay,
    level,
    noise,
    ring,
    save,
    sine,
    strew,
)

AMBIENCE = 12.0


def engine() -> Wave:
    """Six cylinders that are not quite alike, through an exhaust, with a whine of gears."""
    firings = []
    for count in range(96):
        knock = ring(0.09, [78, 131, 224, 390], 0.022) + 0.22 * noise(0.09, 300, 1600) * decay(
            0.09, 0.007
        )
        strength = [1, 0.62, 0.85, 0.55, 0.92, 0.7][count % 6] * RANDOM.uniform(0.9, 1.1)
        firings.append((count / 48 + RANDOM.uniform(0, 0.0008), knock * strength))
    return np.tanh(0.7 * level(lay(2, firings))) + 0.025 * sine(2, 576) + 0.04 * noise(2, 500, 2200)


def tracks(hiss: tuple[float, float], grit: float, links: list[float]) -> Wave:
    """The ground's own hiss and grit, and treads that slap it."""
    slaps = [(count / 14, ring(0.12, links, 0.02) * RANDOM.uniform(0.5, 1)) for count in range(28)]
    return (
        0.3 * noise(2, *hiss) * drift(2, 12, 0.25)
        + grit * crackle(2, 260, hiss[0], hiss[1])
        + lay(2, slaps)
    )


def bubbles(seconds: float, count: int, low: float, high: float) -> Wave:
    grains = [
        glide(0.16, pitch, 2.2 * pitch, 0.12) * decay(0.16, 0.03, 0.004)
        for pitch in between(low, high, count)
    ]
    return strew(seconds, grains)


def launch(depth: float) -> Wave:
    """A crack, a thump, and the motor's rush. Depth makes it lower and longer."""
    seconds = 0.9 * depth
    crack = 0.5 * noise(seconds, 900, 6000) * decay(seconds, 0.012)
    thump = 1.6 * glide(seconds, 260 / depth, 62 / depth, 0.035) * decay(seconds, 0.09 * depth)
    rush = 0.32 * noise(seconds, 300 / depth, 2400 / depth) * decay(seconds, 0.17 * depth, 0.02)
    return np.tanh(crack + thump + rush)


def blast(seconds: float) -> Wave:
    crack = 0.7 * noise(seconds, 700, 7000) * decay(seconds, 0.03)
    body = 0.9 * noise(seconds, 90, 900) * decay(seconds, 0.09 * seconds) * drift(seconds, 25, 0.3)
    boom = 1.8 * glide(seconds, 130, 38, 0.07) * decay(seconds, 0.11 * seconds)
    rumble = 0.4 * noise(seconds, 35, 190) * decay(seconds, 0.3 * seconds, 0.05)
    debris = 0.35 * crackle(seconds, 70, 800, 4000) * decay(seconds, 0.3 * seconds, 0.2)
    return np.tanh(crack + body + boom + rumble + debris)


def clang(seconds: float, pitch: float) -> Wave:
    plate = ring(
        seconds, [pitch * ratio for ratio in (1, 1.59, 2.14, 2.92, 4.06, 5.7)], 0.25 * seconds
    )
    return plate + 0.5 * noise(seconds, 1000, 6000) * decay(seconds, 0.008)


def destruction() -> Wave:
    scrap = [
        (0.5 + 0.3 * count, clang(0.5, pitch) / (7 + 2 * count))
        for count, pitch in enumerate([310, 520, 240])
    ]
    return lay(
        2.8, [(0, blast(2.8)), (0.16, 0.6 * blast(1.4)), (0.02, 0.25 * clang(1.2, 150)), *scrap]
    )


def thud(seconds: float, pitch: float, rattle: float) -> Wave:
    body = glide(seconds, 2.2 * pitch, pitch, 0.02) * decay(seconds, 0.2 * seconds)
    return body + rattle * noise(seconds, 3 * pitch, 16 * pitch) * decay(seconds, 0.1 * seconds)


def splinters() -> Wave:
    snaps = [ring(0.12, [pitch, 2.3 * pitch], 0.02) for pitch in between(350, 1300, 9)]
    return lay(
        0.5, [(0.035 * count, snap * 0.85**count) for count, snap in enumerate(snaps)]
    ) + 0.5 * thud(0.5, 110, 1)


def chime(pitches: list[float], gap: float, lag: float) -> Wave:
    notes = [
        (gap * count, ring(5 * lag, [pitch, 2 * pitch, 3 * pitch], lag))
        for count, pitch in enumerate(pitches)
    ]
    return lay(gap * len(pitches) + 5 * lag, notes)


def fanfare() -> Wave:
    call = [(0.14 * count, brass(0.15, pitch)) for count, pitch in enumerate([294, 392, 494, 440])]
    return lay(2.0, [*call, *((0.6, 0.6 * brass(1.3, pitch)) for pitch in (196, 392, 494, 587))])


def crowd(seconds: float) -> Wave:
    """Two vowels' worth of many voices."""
    return noise(seconds, 450, 800) * drift(seconds, 3, 0.2) + 0.5 * noise(
        seconds, 1100, 1700
    ) * drift(seconds, 5, 0.3)


def gusts(low: float, high: float) -> Wave:
    wave = 0.5 * noise(AMBIENCE, 40, 220)
    for pitch in np.geomspace(low, high, 4):
        wave += (
            noise(AMBIENCE, pitch, 1.15 * pitch)
            * drift(AMBIENCE, 0.3, 0.7)
            * 0.4
            * (low / pitch) ** 0.7
        )
    return wave


def cave() -> Wave:
    drips = [
        glide(0.1, pitch, 1.8 * pitch, 0.03) * decay(0.1, 0.016) for pitch in between(700, 1500, 7)
    ]
    crystals = [sine(4, pitch) * decay(4, 1.2, 1) for pitch in (880, 1175, 1319)]
    hollow = 0.05 * noise(AMBIENCE, 45, 130) * drift(AMBIENCE, 0.3, 0.3)
    return hollow + echo(0.6 * strew(AMBIENCE, drips) + 0.04 * strew(AMBIENCE, crystals), 0.6, 1.1)


def furnace() -> Wave:
    hammer = lay(AMBIENCE, [(1.5 * count, clang(1, [210, 170][count % 2])) for count in range(8)])
    steam = strew(AMBIENCE, [noise(1.6, 2500, 7000) * decay(1.6, 0.4, 0.08) for _ in range(2)])
    roar = noise(AMBIENCE, 40, 240) * drift(AMBIENCE, 1, 0.2) + 0.4 * sine(AMBIENCE, 100)
    return 0.2 * roar + echo(
        0.16 * hammer + 0.08 * steam + 0.5 * bubbles(AMBIENCE, 22, 60, 150), 0.45, 0.9
    )


def night() -> Wave:
    chord = sum(sine(AMBIENCE, pitch) * drift(AMBIENCE, 0.25, 0.5) for pitch in (220, 330, 495))
    return gusts(220, 700) + 0.09 * chord + 0.15 * crowd(AMBIENCE)


def reef() -> Wave:
    swell = 0.14 * noise(AMBIENCE, 40, 260) * drift(AMBIENCE, 0.3, 0.4)
    return swell + echo(0.3 * bubbles(AMBIENCE, 45, 220, 900), 0.3, 0.8)


def fire() -> Wave:
    return 0.1 * noise(3, 60, 500) * drift(3, 8, 0.4) + 0.5 * crackle(3, 45, 900, 4500)


# Each with the peak that sets how loud it is beside the others.
SOUNDS: dict[str, tuple[Callable[[], Wave], float]] = {
    "engine": (engine, 0.3),
    "tracks-sand": (lambda: tracks((500, 2600), 0.35, [95, 170]), 0.22),
    "tracks-stone": (lambda: tracks((200, 1300), 0.9, [140, 330, 760]), 0.26),
    "tracks-metal": (lambda: tracks((150, 600), 0.1, [260, 610, 1130, 1870]), 0.24),
    "tracks-ice": (lambda: tracks((2000, 6000), 0.4, [180, 1500]), 0.17),
    "tracks-wood": (lambda: tracks((80, 320), 0.1, [120, 205, 410]), 0.26),
    "tracks-slush": (
        lambda: 0.2 * noise(2, 400, 2400) * drift(2, 9, 0.6) + bubbles(2, 50, 180, 700),
        0.3,
    ),
    "launch": (lambda: launch(1), 0.6),
    "launch-light": (lambda: launch(0.6), 0.48),
    "launch-heavy": (lambda: launch(1.5), 0.7),
    "missile": (
        lambda: noise(1.5, 500, 3200) * drift(1.5, 30, 0.2)
        + 1.3 * noise(1.5, 1300, 1350)
        + sine(1.5, 880),
        0.4,
    ),
    "explosion": (lambda: blast(1.6), 0.7),
    "destruction": (destruction, 0.85),
    "impact": (lambda: clang(0.7, 330), 0.6),
    "bump": (lambda: thud(0.4, 62, 0.25) + 0.18 * clang(0.4, 190), 0.7),
    "confirm": (lambda: chime([1568, 2093], 0.05, 0.04), 0.35),
    "fire": (fire, 0.4),
    "torch": (fire, 0.14),
    "parachute": (
        lambda: noise(2, 150, 1300) * drift(2, 3, 0.4) * (0.25 + sine(2, 5.5) ** 6),
        0.45,
    ),
    "thud": (lambda: thud(0.35, 85, 0.3), 0.55),
    "splinters": (splinters, 0.45),
    "pickup": (lambda: chime([659, 880, 1319], 0.06, 0.11), 0.5),
    "ball": (lambda: thud(0.7, 75, 0.1) + 0.4 * ring(0.7, [190, 305, 428], 0.15), 0.85),
    "roll": (lambda: noise(2, 45, 230) * (1 + 0.3 * sine(2, 3)), 0.6),
    "pin": (lambda: ring(0.45, [560, 910, 1480, 2350], 0.06) + thud(0.45, 170, 0.5), 0.8),
    "horn": (lambda: brass(0.55, 294) + brass(0.55, 440), 0.4),
    "cheer": (lambda: (crowd(3) + 2 * crackle(3, 500, 900, 2500)) * decay(3, 1.3, 0.3), 0.6),
    "fanfare": (fanfare, 0.5),
    "menu-move": (lambda: ring(0.08, [740, 1720], 0.014), 0.25),
    "menu-accept": (lambda: chime([587, 880], 0.055, 0.06), 0.35),
    "menu-back": (lambda: chime([587, 392], 0.055, 0.05), 0.3),
    "menu-join": (lambda: chime([392, 587, 784], 0.06, 0.09), 0.4),
    "menu-error": (lambda: lay(0.45, [(0, brass(0.14, 165)), (0.17, brass(0.25, 147))]), 0.35),
}

# Each is made twice, for the two ears.
AMBIENCES: dict[str, tuple[Callable[[], Wave], float]] = {
    "wind": (lambda: gusts(300, 1400), 0.22),
    "cave": (cave, 0.3),
    "furnace": (furnace, 0.25),
    "stadium": (lambda: crowd(AMBIENCE) * drift(AMBIENCE, 0.3, 0.3) + 0.6 * gusts(400, 1200), 0.16),
    "night": (night, 0.18),
    "reef": (reef, 0.26),
}


def main() -> None:
    folder = Path(__file__).parent.with_name("sounds")
    folder.mkdir(exist_ok=True)
    for name, (make, peak) in SOUNDS.items():
        save(folder / f"{name}.ogg", [make()], peak)
    for name, (make, peak) in AMBIENCES.items():
        save(folder / f"{name}.ogg", [make(), make()], peak)


if __name__ == "__main__":
    main()
