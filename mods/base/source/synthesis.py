"""The parts of sounds. Filters work on the whole spectrum, so what loops stays seamless."""

import subprocess
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Wave: TypeAlias = NDArray[np.float64]

RATE = 32_000
RANDOM = np.random.default_rng(1)


def clock(seconds: float) -> Wave:
    """The time of each sample."""
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def level(wave: Wave) -> Wave:
    """With a mean power of 1."""
    return wave / float(np.sqrt(np.mean(wave**2)))


def band(wave: Wave, low: float, high: float) -> Wave:
    """Falls away below `low` and above `high`, in hertz."""
    pitch = np.maximum(np.fft.rfftfreq(len(wave), 1 / RATE), 1e-3)
    kept = 1 / np.sqrt((1 + (low / pitch) ** 4) * (1 + (pitch / high) ** 4))
    return np.fft.irfft(np.fft.rfft(wave) * kept, len(wave))


def noise(seconds: float, low: float, high: float) -> Wave:
    return level(band(RANDOM.normal(size=len(clock(seconds))), low, high))


def drift(seconds: float, rate: float, depth: float) -> Wave:
    """A loudness that wanders around 1, about `rate` times a second."""
    return np.exp(depth * noise(seconds, rate / 8, rate))


def decay(seconds: float, lag: float, attack: float = 0.002) -> Wave:
    """Rises, dies away, and is silent at its end."""
    time = clock(seconds)
    shape: Wave = np.minimum(time / attack, 1) * np.exp(-time / lag) * (1 - (time / seconds) ** 4)
    return shape


def sine(seconds: float, pitch: float | Wave) -> Wave:
    turns: Wave = np.cumsum(pitch + 0 * clock(seconds)) / RATE
    return np.sin(2 * np.pi * turns)


def glide(seconds: float, start: float, end: float, lag: float) -> Wave:
    """A tone that slides from one pitch to another."""
    return sine(seconds, end + (start - end) * np.exp(-clock(seconds) / lag))


def ring(seconds: float, pitches: list[float], lag: float) -> Wave:
    """Something struck. Its higher tones are fainter and die sooner."""
    wave = 0 * clock(seconds)
    for pitch in pitches:
        share = (pitches[0] / pitch) ** 0.6
        wave += sine(seconds, pitch) * decay(seconds, lag * share, 0.001) * share
    return wave


def brass(seconds: float, pitch: float) -> Wave:
    time = clock(seconds)
    swell = (
        np.minimum(time / 0.035, 1) * np.minimum((seconds - time) / 0.07, 1) * np.exp(-time / 1.2)
    )
    waver = pitch * (1 + 0.004 * np.sin(2 * np.pi * 5.5 * time) * np.minimum(time / 0.3, 1))
    wave = 0 * time
    for harmonic in range(1, 10):
        wave += sine(seconds, waver * harmonic) * swell ** (0.7 + 0.3 * harmonic) / harmonic
    return wave


def lay(seconds: float, parts: list[tuple[float, Wave]]) -> Wave:
    """Each part from its own time. What passes the end comes round to the start."""
    wave = 0 * clock(seconds)
    for start, part in parts:
        np.add.at(wave, (round(start * RATE) + np.arange(len(part))) % len(wave), part)
    return wave


def strew(seconds: float, grains: list[Wave]) -> Wave:
    """Each grain at a time and a loudness of its own."""
    return lay(
        seconds, [(RANDOM.uniform(0, seconds), grain * RANDOM.uniform(0.25, 1)) for grain in grains]
    )


def between(low: float, high: float, count: int) -> list[float]:
    return [float(value) for value in np.exp(RANDOM.uniform(np.log(low), np.log(high), count))]


def crackle(seconds: float, count: int, low: float, high: float) -> Wave:
    grains = [
        noise(0.03, pitch, 2 * pitch) * decay(0.03, 0.004, 0.0003)
        for pitch in between(low, high, count)
    ]
    return strew(seconds, grains)


def echo(wave: Wave, lag: float, share: float) -> Wave:
    """Adds a hall's ring, which comes round to the start too."""
    seconds = len(wave) / RATE
    hall = noise(seconds, 100, 3500) * decay(seconds, lag, 0.03)
    wet = np.fft.irfft(
        np.fft.rfft(wave) * np.fft.rfft(hall / float(np.linalg.norm(hall))), len(wave)
    )
    return wave + share * wet


def save(path: Path, channels: list[Wave], peak: float) -> None:
    """Needs `oggenc`, from vorbis-tools."""
    frames = np.stack(channels, axis=1)
    samples = (frames * peak / np.max(np.abs(frames)) * 32767).astype("<i2")
    options = [
        "--quiet",
        "--raw",
        f"--raw-chan={len(channels)}",
        f"--raw-rate={RATE}",
        "--quality=3",
        "--serial=1",
    ]
    subprocess.run(
        ["oggenc", *options, f"--output={path}", "-"], input=samples.tobytes(), check=True
    )
