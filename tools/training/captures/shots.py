"""The ways in which a photo is taken, well and badly, drawn at random."""

from dataclasses import replace

import numpy as np

from docinspect.samples.camera import Patch, Shot
from tools.training.pictures import log_uniform, pick


def random_phone(rng: np.random.Generator) -> Shot:
    """A steady, focused shot in usable light."""
    return Shot(
        exposure=rng.uniform(0.2, 1.25),
        falloff=rng.uniform(0, 0.4),
        softness=rng.uniform(0.3, 0.9),
        noise=log_uniform(rng, 0.6, 5),
        grain=pick(rng, {0: 1, rng.uniform(0.4, 1): 2}),
        denoising=pick(rng, {0: 2, rng.uniform(0.3, 1.5): 1}),
        sharpening=pick(rng, {0: 1, rng.uniform(0, 1.3): 3}),
        quality=int(pick(rng, {rng.uniform(70, 96): 6, rng.uniform(25, 70): 1})),
    )


def scanner(rng: np.random.Generator) -> Shot:
    """A flatbed scan, a screenshot or a rendered PDF."""
    quality = pick(rng, {None: 1, int(rng.integers(60, 96)): 1})
    softness, noise = pick(rng, {(0, 0): 1, (0.5, 1): 1})
    return Shot(1, 0, softness=softness, noise=noise, sharpening=0, quality=quality)


def blurred(rng: np.random.Generator, shot: Shot, size: float, sharp: float = 0.25) -> Shot:
    """Add blur, mostly about as much as makes text of this size begin to fail."""
    defocus = size * pick(rng, {rng.uniform(0.04, 0.22): 11, log_uniform(rng, 0.2, 0.9): 1})
    shake = size * pick(rng, {rng.uniform(0.1, 0.48): 10, log_uniform(rng, 0.5, 2): 1})
    slight = size * rng.uniform(0, 0.05)
    rest = 1 - sharp
    defocus, shake = pick(
        rng,
        {
            (slight, 0): sharp,
            (defocus, 0): 0.48 * rest,
            (slight, shake): 0.42 * rest,
            (0.7 * defocus, 0.7 * shake): 0.1 * rest,
        },
    )
    pauses = tuple(np.exp(rng.normal(0, 1.5, 7)).tolist())
    return replace(
        shot,
        defocus=defocus,
        shake=shake,
        shake_angle=rng.uniform(0, 180),
        shake_bend=pick(rng, {0: 1, rng.normal(0, 70): 1, rng.normal(0, 250): 0.6}),
        shake_pauses=pick(rng, {(1,): 1, pauses: 1.5, (12, 1, 1, 1, 1, 1, 12): 0.5}),
        highlights=pick(rng, {1: 1, rng.uniform(0.3, 0.9): 2}),
    )


def random_shadow(rng: np.random.Generator) -> Patch:
    """Of a hand, a phone or a head."""
    return Patch(
        (rng.uniform(0, 1), rng.uniform(0, 1)),
        (rng.uniform(0.2, 0.7), rng.uniform(0.12, 0.35)),
        strength=rng.uniform(0.55, 0.93),
        angle=rng.uniform(0, 180),
        softness=log_uniform(rng, 0.03, 0.5),
        squareness=rng.uniform(2, 6),
    )


def random_sunbeam(rng: np.random.Generator) -> Patch:
    """A shadow in negative: brighter paper with a hard edge, on which the ink stays dark."""
    radii = log_uniform(rng, 0.08, 0.5), log_uniform(rng, 0.05, 0.25)
    return replace(random_shadow(rng), radii=radii, strength=-log_uniform(rng, 0.5, 5))


def random_glare(rng: np.random.Generator) -> Patch:
    """Of a flash, a lamp or a window."""
    radius = log_uniform(rng, 0.04, 0.2)
    return Patch(
        (rng.uniform(0.25, 0.75), rng.uniform(0.2, 0.8)),
        (radius, radius * rng.uniform(0.3, 1)),
        strength=log_uniform(rng, 0.35, 2.5),
        angle=rng.uniform(0, 180),
        softness=pick(rng, {log_uniform(rng, 0.25, 1.5): 3, log_uniform(rng, 0.03, 0.25): 1}),
        squareness=pick(rng, {2: 2, 6: 1}),
    )
