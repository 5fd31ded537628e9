"""Photos that are full of fine detail and hold no text, lest detail be taken for text."""

from dataclasses import replace

import cv2
import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.samples.camera import photograph
from tools.training.captures import shots
from tools.training.pictures import (
    Size,
    barcode,
    clouds,
    dashes,
    drawing,
    log_uniform,
    pick,
    random_picture,
    to_bytes,
)

_SIZE = 320, 320


def textless_photo(rng: np.random.Generator) -> Grey:
    kinds = {random_picture: 3, _collage: 5, _terrain: 2, _engraving: 3, drawing: 1, _marks: 3}
    scene = pick(rng, kinds)(rng, _SIZE)
    shot = shots.scanner(rng) if rng.random() < 0.35 else shots.random_phone(rng)
    shot = replace(shot, noise=pick(rng, {shot.noise: 12, log_uniform(rng, 5, 90): 1}))
    return photograph(scene, shots.blurred(rng, shot, 10, sharp=0.8), rng)


def _collage(rng: np.random.Generator, size: Size) -> Grey:
    """Small pictures with ragged edges, as crowded as a street or a kitchen."""
    canvas = random_picture(rng, size)
    for _ in range(rng.integers(2, 7)):
        piece = random_picture(rng, tuple(rng.integers(50, 220, 2).tolist()))
        turn = cv2.getRotationMatrix2D((0, 0), pick(rng, {0: 1, rng.uniform(0, 360): 1}), 1)
        turn[:, 2] = rng.uniform(0, 300, 2)
        repeated = cv2.warpAffine(piece, turn, size, borderMode=cv2.BORDER_REFLECT)
        canvas = np.where(clouds(rng, size, 120) > 0.4, repeated, canvas)
    if rng.random() < 0.5:
        canvas = cv2.createCLAHE(rng.uniform(1, 6), (4, 4)).apply(canvas)
    return canvas


def _terrain(rng: np.random.Generator, size: Size) -> Grey:
    """Rough horizons, coasts and foliage."""
    canvas = np.full(size[::-1], rng.uniform(20, 255), np.float32)
    slope = np.linspace(-1, 1, size[1], dtype=np.float32)[:, None] * log_uniform(rng, 0.3, 30)
    for _ in range(rng.integers(1, 5)):
        roughness, stretch = rng.uniform(0.2, 0.9), pick(rng, {1: 3, 0.3: 1, 20: 1})
        relief = sum(
            clouds(rng, size, c, stretch) * (c / 81) ** roughness for c in (1, 3, 9, 27, 81)
        )
        shade = rng.uniform(10, 250) + rng.uniform(0, 25) * relief
        canvas = np.where(relief + slope > rng.uniform(-0.7, 0.7) * slope.max(), shade, canvas)
    return to_bytes(canvas)


def _engraving(rng: np.random.Generator, size: Size) -> Grey:
    """Contours, curls and hatching in ink on paper."""
    tones = cv2.GaussianBlur(_collage(rng, size).astype(np.float32), (0, 0), rng.uniform(1, 3))
    edges = tones - cv2.GaussianBlur(tones, (0, 0), rng.uniform(2, 6))
    lines = np.sin(clouds(rng, size, log_uniform(rng, 15, 200)) * log_uniform(rng, 2, 30))
    marks = edges / (edges.std() + 1) + pick(rng, {0: 1, 1: 1}) * lines + rng.uniform(0, 0.8)
    paper = rng.uniform(180, 255)
    return to_bytes(paper * np.clip(1 + 3 * marks, rng.uniform(0, 0.5), 1))


def _marks(rng: np.random.Generator, size: Size) -> Grey:
    """Paper with dashed rules or barcodes on it."""
    paper = np.full(size[::-1], rng.integers(200, 256), np.uint8)
    ink, type_size, ruled = rng.integers(130), log_uniform(rng, 12, 45), rng.random() < 0.6
    for top in range(20, size[1] - 60, round(type_size * rng.uniform(2.5, 4))):
        bars = size[0], round(1.3 * type_size)
        marks = dashes(rng, size[0], type_size) if ruled else barcode(rng, bars)
        paper[top : top + len(marks)][marks] = ink
    return paper
