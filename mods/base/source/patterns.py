"""Textures that tile, drawn with numpy. Most are grey, and take their colour from the mesh."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import bpy
import numpy as np
from numpy.typing import ArrayLike, NDArray

Field: TypeAlias = NDArray[np.float64]

SIDE = 512
V, U = np.mgrid[0:SIDE, 0:SIDE] / SIDE


@dataclass
class Pattern:
    """Its colour is as displayed, and its height is in widths of the whole."""

    name: str
    colour: Field
    height: Field | None = None

    def colour_image(self) -> bpy.types.Image:
        return image(self.name, self.colour)

    def normal_image(self) -> bpy.types.Image | None:
        if self.height is None:
            return None
        slopes = [
            (np.roll(self.height, 1, axis) - np.roll(self.height, -1, axis)) * SIDE / 2
            for axis in (1, 0)
        ]
        normal = np.dstack([*slopes, np.ones_like(U)])
        normal /= np.linalg.norm(normal, axis=2, keepdims=True)
        made = image(f"{self.name} normals", normal / 2 + 0.5)
        made.colorspace_settings.name = "Non-Color"
        return made


def image(name: str, pixels: Field) -> bpy.types.Image:
    if name not in bpy.data.images:
        made = bpy.data.images.new(name, len(pixels), len(pixels))
        rgba = np.ones((len(pixels), len(pixels), 4), np.float32)
        rgba[..., :3] = np.clip(np.atleast_3d(pixels), 0, 1)
        made.pixels.foreach_set(rgba.ravel())
        made.pack()
    return bpy.data.images[name]


def ramp(low: float, high: float, value: ArrayLike) -> Field:
    return np.asarray(np.clip((np.asarray(value) - low) / (high - low), 0, 1))


def mixed(first: Field | tuple[float, ...], second: tuple[float, ...], share: Field) -> Field:
    return np.asarray(first * (1 - share[..., None]) + second * share[..., None])


def clouds(seed: int, waves: float, stretch: float = 1.0) -> Field:
    """Smooth noise with a deviation of one, and about this many waves across."""
    steps = np.fft.fftfreq(SIDE, 1 / SIDE)
    reach = np.hypot(steps[None, :] * stretch, steps[:, None]) / waves
    white = np.random.default_rng(seed).normal(size=(SIDE, SIDE))
    smooth = np.fft.ifft2(np.fft.fft2(white) * np.exp(-(reach**2))).real
    return np.asarray((smooth - smooth.mean()) / smooth.std())


def cells(seed: int, across: int, down: int, wobble: float = 0.004) -> tuple[Field, Field, Field]:
    """For a mosaic: the distance to a crack, a number for each tile, and a tilt across each."""
    rng = np.random.default_rng(seed)
    u, v = (U + wobble * clouds(seed, 9)) * across, (V + wobble * clouds(seed + 1, 9)) * down
    nearest, second = np.full_like(U, 9.0), np.full_like(U, 9.0)
    number, tilt = np.zeros_like(U), np.zeros_like(U)
    for x, y in np.ndindex(across, down):
        du = (u - x - rng.uniform(0.05, 0.95) + across / 2) % across - across / 2
        dv = (v - y - rng.uniform(0.05, 0.95) + down / 2) % down - down / 2
        distance = np.hypot(du, dv)
        is_nearest = distance < nearest
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
        number = np.where(is_nearest, rng.random(), number)
        tilt = np.where(is_nearest, du * rng.normal() + dv * rng.normal(), tilt)
    return second - nearest, number, tilt


def courses(across: int, down: int, shift: float) -> tuple[Field, Field, Field]:
    """For rows of blocks: the distances to an upright joint and a level one, and a number each."""
    row = np.floor(V * down)
    u = U * across + row * shift
    numbers = np.random.default_rng(across + down).random((down, across))
    upright, level = 0.5 - abs(u % 1 - 0.5), 0.5 - abs(V * down % 1 - 0.5)
    return upright / across, level / down, numbers[row.astype(int), u.astype(int) % across]


def stones(name: str, across: int, down: int, depth: float) -> Pattern:
    crack, number, tilt = cells(across + down, across, down)
    patch = ramp(0.5, 0.6, clouds(3, 12))
    shade = (0.8 + 0.17 * number - 0.04 * patch) * (0.9 + 0.1 * ramp(0.1, 0.13, crack))
    shade *= 1 - depth * ramp(0.045, 0.025, crack)
    return Pattern(name, shade, ramp(0, 0.14, crack) * (0.012 * depth + 0.02 * tilt))


def bricks() -> Pattern:
    upright, level, number = courses(4, 8, 0.5)
    joint = np.minimum(upright, level) + 0.0012 * clouds(4, 30)
    shade = 0.76 + 0.24 * number - 0.06 * ramp(0.8, 0.9, clouds(5, 20))
    return Pattern(
        "bricks", shade * (0.5 + 0.5 * ramp(0.003, 0.006, joint)), 0.006 * ramp(0.002, 0.014, joint)
    )


def plates() -> Pattern:
    upright, level, number = courses(2, 4, 0.5)
    joint = np.minimum(upright, level)
    rivet = ramp(0.0085, 0.003, np.hypot(level - 0.022, (U * 16 % 1 - 0.5) / 16))
    weave = np.where((np.floor(U * 32) + np.floor(V * 32)) % 2, 1, -1)
    x, y = U * 32 % 1 - 0.5, V * 32 % 1 - 0.5
    tread = ramp(0.5, 0.3, np.hypot(x + weave * y, 3.2 * (x - weave * y)) * 0.6)
    tread *= (joint > 0.045) * (number > 0.55)
    shade = 0.76 + 0.16 * number + 0.09 * tread + 0.16 * rivet - 0.05 * ramp(0.7, 0.8, clouds(6, 8))
    shade *= 0.4 + 0.6 * ramp(0.002, 0.005, joint)
    return Pattern("plates", shade, 0.004 * (ramp(0.001, 0.008, joint) + rivet + 0.4 * tread))


def planks() -> Pattern:
    end, edge, number = courses(1, 8, 0.37)
    grain = ramp(0.75, 0.95, np.sin(4 * clouds(7, 22, 9) + 40 * number))
    shade = (0.82 + 0.18 * number - 0.06 * grain) * (
        0.55 + 0.45 * ramp(0.001, 0.003, np.minimum(end, edge))
    )
    return Pattern("planks", shade.T)


def stripes() -> Pattern:
    band = ramp(0.24, 0.26, abs((U + V) * 2 % 1 - 0.5))
    return Pattern("stripes", mixed((0.16, 0.15, 0.16), (1.0, 0.78, 0.12), band))


def ripples(name: str) -> Pattern:
    phase = (V * 7 + U + 0.22 * clouds(8, 4) + 0.05 * clouds(9, 12)) % 1
    line = ramp(0.0, 0.03, 0.07 + 0.08 * clouds(10, 6) - abs(phase - 0.5))
    return Pattern(name, 1 - 0.09 * line - 0.025 * ramp(0.3, 0.4, clouds(11, 4)))


def ice() -> Pattern:
    crack, number, _ = cells(12, 4, 4, 0.002)
    hairline = ramp(0.03, 0.01, cells(13, 9, 9)[0]) * ramp(0, 0.8, clouds(14, 3))
    depth = np.floor(3 * ramp(-1.6, 1.6, clouds(15, 3) + 2 * number - 1)) / 3
    body = mixed((0.72, 0.86, 0.95), (0.86, 0.95, 0.99), depth)
    return Pattern(
        "ice", body + (1 - body) * np.maximum(ramp(0.022, 0.01, crack), 0.6 * hairline)[..., None]
    )


def lava() -> Pattern:
    crack, number, _ = cells(16, 6, 6, 0.012)
    heat = crack + 0.09 * clouds(17, 4) - 0.25 * (number < 0.3) * crack
    colour = mixed((1.0, 0.86, 0.35), (1.0, 0.58, 0.12), ramp(0.03, 0.05, heat))
    for edge, cooler in (
        (0.16, (0.9, 0.33, 0.05)),
        (0.3, (0.55, 0.14, 0.04)),
        (0.42, (0.26, 0.07, 0.04)),
    ):
        colour = mixed(colour, cooler, ramp(edge, edge + 0.02, heat))
    return Pattern("lava", colour)


def save_facets(path: Path) -> None:
    """A sphere map of broken light, with a few glints."""
    _, number, _ = cells(18, 9, 9, 0)
    shade = np.where(number > 0.86, 1.0, 0.2 + 0.5 * number)
    made = image("facets", shade[::4, ::4])
    made.filepath_raw, made.file_format = str(path), "PNG"
    made.save()
