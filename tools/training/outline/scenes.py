"""Generated captures for the outline network, each with the true masks of its page and its text."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.outline.materials import SIDE, Materials, bumps
from tools.training.pictures import log_uniform

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_Y, _X = np.indices((SIDE, SIDE), np.float32)


def _homography(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def _turned(points: np.ndarray, angle: float) -> np.ndarray:
    return points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _filled(polygon: np.ndarray) -> np.ndarray:
    mask = cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [polygon.round().astype(np.int32)], 1)
    return mask.astype(np.float32)


class _Scene:
    """A frame of any proportions, squeezed into a square as the network's input is."""

    def __init__(self, rng: Generator, materials: Materials) -> None:
        self.rng, self.materials = rng, materials
        self.sheet = self.any_sheet()
        if rng.random() < 0.5:
            self.sheet = cv2.flip(self.sheet, 1)
        aspect = rng.choice([0.75, 0.75, 0.5625, rng.uniform(0.45, 1)])
        self.frame = np.array([aspect, 1] if rng.random() < 0.75 else [1, aspect])
        self.paper = rng.uniform(0.7, 1)
        self.tone = np.zeros((SIDE, SIDE), np.float32)
        self.page = np.zeros_like(self.tone)
        self.text = np.zeros_like(self.tone)
        self.shadow_offset = rng.normal(0, 1, 2)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def any_sheet(self) -> np.ndarray:
        return self.materials.sheets[self.rng.integers(len(self.materials.sheets))]

    def any_surface(self, tone: float) -> np.ndarray:
        texture = self.materials.surfaces[self.rng.integers(len(self.materials.surfaces))]
        angle = self.rng.choice([0, 90, self.rng.uniform(0, 180)]) + self.rng.normal(0, 8)
        turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), angle, self.rng.uniform(1, 1.8))
        return tone * cv2.warpAffine(texture, turn, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)

    def lay(self, tone: np.ndarray | float, mask: np.ndarray, height: float) -> None:
        """Put something on the scene, with the shadow that it casts."""
        if height:
            shift = np.c_[np.eye(2), self.shadow_offset * height]
            shadow = cv2.warpAffine(mask, shift, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
            shadow = cv2.blur(shadow, (2 * round(height) + 3,) * 2)
            self.tone *= 1 - log_uniform(self.rng, 0.08, 0.65) * shadow
        self.tone += (tone - self.tone) * mask
        self.text *= 1 - mask

    def pose(self, fill: float) -> np.ndarray:
        """The page's corners in perspective. At a `fill` of 1 it just fits the frame."""
        rng = self.rng
        size = np.array(self.sheet.shape[1::-1]) / max(self.sheet.shape)
        angle = rng.normal(0, 0.05 if fill > 0.85 else 0.16)
        points = _turned((_SQUARE - 0.5) * size, rng.uniform(-1, 1) if self.chance(0.1) else angle)
        tilt = rng.normal(0, (0.1, 0.2)).clip(-0.45, 0.45) * rng.choice([0.3, 1])
        points /= 1 + points @ tilt[:, None]
        points = (points - (points.max(0) + points.min(0)) / 2) / self.frame
        extent = np.ptp(points, axis=0)
        points *= fill / (extent.max() if fill < 1 or self.chance(0.6) else extent[0])
        slack = np.abs(1 - np.ptp(points, axis=0)).clip(0, 0.6) / 4 + 0.012
        return (points + 0.5 + rng.normal(0, slack * 0.8)) * SIDE

    def lay_sheet(self, sheet: np.ndarray, corners: np.ndarray, bend: float = 0) -> np.ndarray:
        rng = self.rng
        height, width = sheet.shape[:2]
        layers = cv2.merge([sheet, np.full((height, width, 2), 255, np.uint8)])
        if bend and self.chance(0.15):  # a torn or folded corner, or a nick
            spot = rng.choice([0, 1, 0, 1, rng.random()], 2) * (width, height)
            nick = spot + rng.uniform(5, 0.2 * width) * _turned(_SQUARE - 0.5, 0.8) * 1.4
            cv2.fillPoly(layers, [nick.astype(np.int32)], (255, 0, 0, 0))
        if cv2.contourArea(corners.astype(np.float32)) < 0.4 * height * width:
            layers = cv2.blur(layers, (2, 2))
        layers = cv2.copyMakeBorder(layers, 2, 2, 2, 2, cv2.BORDER_REPLICATE)
        layers[:2, :, 1:] = layers[-2:, :, 1:] = layers[:, :2, 1:] = layers[:, -2:, 1:] = 0
        warp = _homography(_SQUARE * (width, height) + 1.5, corners)
        layers = cv2.warpPerspective(layers, warp, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
        if bend:
            x, y = (axis + bend * bumps(rng, *rng.integers(2, 8, 2)) for axis in (_X, _Y))
            layers = cv2.remap(layers, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        tone, text, mask = (layer * np.float32(1 / 255) for layer in cv2.split(layers)[:3])
        tone *= self.paper * rng.uniform(0.94, 1.03)
        if bend:
            tone *= self.creases(corners)
        self.lay(tone, mask, log_uniform(rng, 0.4, 4) if self.chance(0.85) else 0)
        self.text += text * mask
        return mask

    def creases(self, corners: np.ndarray) -> np.ndarray:
        """The shading of a sheet that has been folded or crumpled."""
        rng = self.rng
        shade = np.ones_like(self.tone)
        for _ in range(rng.choice([0, 0, 0, 1, 2, 3])):
            a, b, c, d = np.roll(corners, rng.choice([0, 1, 1]), axis=0)
            along = rng.uniform(0.1, 0.9) + rng.normal(0, 0.02, 2)
            start, end = a + (b - a) * along[0], d + (c - d) * along[1]
            normal = (_turned(end - start, np.pi / 2) / np.linalg.norm(end - start)).tolist()
            distance = (_X - float(start[0])) * normal[0] + (_Y - float(start[1])) * normal[1]
            fading = np.exp(-np.abs(distance) / log_uniform(rng, 3, 150))
            shade *= 1 + rng.normal(0, 0.07) * np.sign(distance) * fading
        if self.chance(0.2):
            for counts in (rng.integers(4, 10, 2), rng.integers(10, 30, 2)):
                relief = bumps(rng, *counts)
                facets = np.sign(relief) * np.exp(-np.abs(relief))
                shade *= 1 + log_uniform(rng, 0.01, 0.12) * facets
        return shade

    def thing(self, centre: np.ndarray, size: float) -> None:
        """A box, a slab with rounded corners, or something round."""
        rng = self.rng
        turns = np.linspace(0, 2 * np.pi, 48)
        ring = np.c_[np.cos(turns), np.sin(turns)]
        shape = np.sign(ring) * np.abs(ring) ** rng.choice([1, 0.5, 0.15, 0.03])
        shape = _turned(shape * size * (1, rng.uniform(0.4, 1)), rng.uniform(0, np.pi))
        for scale in (1, rng.uniform(0.6, 0.92))[: rng.integers(1, 3)]:
            tone = self.any_surface(rng.choice([0.06, rng.uniform(0.05, 0.9)]))
            self.lay(tone, _filled(centre + scale * shape / self.frame), rng.uniform(1, 6))

    def stroke(self, points: np.ndarray, thickness: int, tone: float) -> None:
        mask = np.zeros((SIDE, SIDE), np.uint8)
        cv2.polylines(mask, [points.astype(np.int32)], False, 1, thickness)
        self.lay(tone, mask.astype(np.float32), self.rng.uniform(1, 4))

    def desk(self) -> None:
        rng = self.rng
        contrast = rng.choice(
            [rng.uniform(0.04, 0.4), rng.uniform(0.4, 0.85), rng.uniform(0.82, 1.04), 1.25],
            p=[0.27, 0.35, 0.34, 0.04],
        )
        self.tone = self.any_surface(1) ** (0.35 if contrast > 0.8 and self.chance(0.7) else 1)
        self.tone *= self.paper * contrast
        for _ in range(rng.choice([0, 0, 1, 1, 2])):  # the desk's own edge, and the room beyond
            beyond = (
                np.array([(-2, 0), (2, 0), (2, 2), (-2, 2)]) + np.r_[0, rng.uniform(0.15, 0.55)]
            )
            mask = _filled((_turned(beyond, rng.uniform(0, 2 * np.pi)) + 0.5) * SIDE)
            self.lay(self.any_surface(log_uniform(rng, 0.04, 1)), mask, rng.uniform(0, 3))
        for _ in range(rng.choice([0, 0, 0, 1, 2, 4, 6])):
            self.thing(rng.uniform(0, SIDE, 2), log_uniform(rng, 15, 150))

    def neighbours(self, corners: np.ndarray) -> None:
        """Other paper: strays at the frame's edge, a pile or a board below, a facing page."""
        rng = self.rng
        centre = corners.mean(axis=0)
        for _ in range(rng.choice([0, 0, 0, 0, 1, 2])):
            stray = _turned((_SQUARE - 0.5) * rng.uniform(90, 220, 2), rng.uniform(0, np.pi))
            away = _turned(np.array([1.0, 0]), rng.uniform(0, 2 * np.pi))
            spot = SIDE * (0.5 + rng.uniform(0.45, 0.7) * away / np.abs(away).max())
            self.lay_sheet(self.any_sheet(), stray + spot)
        if self.chance(0.07):
            board = centre + (corners - centre) * rng.uniform(1.06, 1.4) + rng.normal(0, 5, 2)
            self.lay(self.any_surface(rng.uniform(0.05, 0.7)), _filled(board), 2)
        if self.chance(0.16):
            spread = log_uniform(rng, 0.01, 0.15)
            for _ in range(rng.integers(1, 4)):
                shift = rng.normal(0, spread, 2) * np.ptp(corners, axis=0)
                below = _turned(corners - centre, rng.normal(0, spread)) + centre + shift
                self.lay_sheet(self.any_sheet(), below)
        elif self.chance(0.12) and self.sheet.shape[1] > 0.55 * self.sheet.shape[0]:
            a, b, c, d = corners
            lift = np.r_[0, rng.normal(0, 12)]
            facing = np.array([b, 2 * b - a + lift, 2 * c - d + lift, c])
            mask = self.lay_sheet(self.any_sheet(), facing, bend=2)
            if mask.sum() > 0.7 * cv2.contourArea(facing.astype(np.float32)):
                self.page = mask

    def obstacles(self, corners: np.ndarray) -> None:
        """What lies on the page and hides its edges: a thumb, pens, cables."""
        rng = self.rng
        centre = corners.mean(axis=0)
        if self.chance(0.15):
            side = rng.integers(4)
            grip = corners[side] + (corners[side - 1] - corners[side]) * rng.random()
            outward = (grip - centre) / np.linalg.norm(grip - centre)
            thumb = grip + np.outer([-rng.uniform(0, 30), 40, 400], outward)
            width, skin = int(rng.integers(15, 50)), rng.uniform(0.15, 0.7)
            self.stroke(thumb[:2], width, skin)
            self.stroke(thumb[1:] + outward * width, width * 2, skin * rng.uniform(0.8, 1.1))
        if self.chance(0.25):
            for _ in range(rng.integers(1, 4)):
                pen = centre + rng.normal(0, 60, 2) + rng.normal(0, 35, (2, 2))
                self.stroke(pen, int(rng.integers(3, 12)), rng.choice([0.05, rng.random()]))
            for _ in range(rng.integers(3)):
                knots = np.linspace(*rng.uniform(-100, SIDE + 100, (2, 2)), 6)
                cable = cv2.resize(
                    knots + rng.normal(0, 30, (6, 2)), (2, 60), interpolation=cv2.INTER_CUBIC
                )
                self.stroke(cable, int(rng.integers(2, 6)), rng.choice([0.05, 0.05, 0.9]))
            if self.chance(0.3):
                self.thing(corners[rng.integers(4)] + rng.normal(0, 20, 2), rng.uniform(10, 30))

    def light(self) -> None:
        """Uneven light, the shadows of hands and phones, and glare."""
        rng = self.rng
        x, y = rng.uniform(0.1, 0.9, 2).astype(np.float32) * SIDE
        radius = ((_X - x) ** 2 + (_Y - y) ** 2) / SIDE**2
        falloff = log_uniform(rng, 0.05, 2) * radius
        self.tone *= np.exp(log_uniform(rng, 0.01, 0.15) * bumps(rng, 3, 3) - falloff)
        if self.chance(0.35):
            blot = rng.uniform(0, SIDE, 2) + rng.normal(0, 130, (rng.integers(3, 7), 2))
            softness = (int(log_uniform(rng, 4, 70)),) * 2
            shadow = cv2.blur(cv2.blur(_filled(blot), softness), softness)
            self.tone *= 1 - rng.uniform(0.1, 0.7) * (shadow if self.chance(0.8) else 1 - shadow)
        if self.chance(0.1):
            self.tone += rng.uniform(0.2, 0.8) * np.exp(-radius / log_uniform(rng, 0.002, 0.06))

    def photograph(self, fill: float) -> None:
        corners = self.pose(fill)
        self.desk()
        self.neighbours(corners)
        bend = log_uniform(self.rng, 0.2, 4.5) * min(1, fill)
        self.page = np.maximum(self.page, self.lay_sheet(self.sheet, corners, bend))
        self.obstacles(corners)
        self.light()

    def scan(self) -> None:
        """The page fills the frame: a scan, a screenshot, or a photo that was cropped to it."""
        rng = self.rng
        skew = rng.normal(0, 0.015) * self.chance(0.4)
        overhang = 0.01 + abs(skew) + rng.exponential(0.25, 2) * self.chance(0.3)
        corners = _turned((_SQUARE - 0.5) * (1 + overhang), skew) + 0.5
        corners += rng.uniform(-0.4, 0.4, 2) * (overhang - abs(skew))
        self.tone += self.paper
        is_photo = self.chance(0.35)
        self.lay_sheet(self.sheet, corners * SIDE, bend=0.5 * is_photo)
        self.page += 1
        if is_photo:
            self.light()


def scene(rng: Generator, materials: Materials) -> tuple[np.ndarray, np.ndarray]:
    """A picture of half `SIDE`, and its masks of page and text at a quarter of that; all uint8."""
    made = _Scene(rng, materials)
    kinds = {
        made.scan: 0.17,
        lambda: made.photograph(rng.uniform(0.35, 0.95)): 0.56,
        lambda: made.photograph(0.88 + rng.exponential(0.17)): 0.25,
        lambda: (made.desk(), made.light()): 0.02,
    }
    rng.choice(list(kinds), p=list(kinds.values()))()
    picture = cv2.resize(made.tone, (SIDE // 2,) * 2, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.25:
        picture = cv2.GaussianBlur(picture, (0, 0), log_uniform(rng, 0.4, 1.5))
    exposure = 255 * rng.uniform(0.7, 1.06) / max(0.2, np.quantile(picture[::4, ::4], 0.97))
    masks = cv2.resize(
        cv2.merge([made.page, made.text]), (SIDE // 8,) * 2, interpolation=cv2.INTER_AREA
    )
    return (
        cv2.convertScaleAbs(picture.clip(0), alpha=exposure),
        cv2.convertScaleAbs(masks, alpha=255).transpose(2, 0, 1),
    )
