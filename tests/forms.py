"""Photos of printed forms, whose fillings differ only in a name and an amount."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docinspect.samples.camera import Shot, corners_in_view, lay, photograph
from docinspect.samples.photos import FRAME, PAGE, printed_page, wooden_desk

NAMES = (
    *("Alice Martin", "Robert Durand", "Chloe Petit", "David Moreau", "Emma Laurent"),
    *("Felix Simon", "Grace Michel", "Hugo Lefebvre", "Irene Garcia", "Jules Roux"),
)


def filled_form(filling, form=0, *, by_hand=False):
    """The same `filling` number always gives the same name and amount; None leaves them out."""
    size = 26 + form % 4 * 2
    page = Image.fromarray(printed_page(form, lines=6 + form % 3 * 8, type_size=size))
    draw, font = ImageDraw.Draw(page), ImageFont.load_default(size)
    amount = np.random.default_rng(filling or 0).integers(1000_00, 9999_99) / 100
    fields = {
        "Policy number": f"FR-20{form:02}-7731",
        "Name of the claimant": "" if filling is None else NAMES[filling % len(NAMES)],
        "Date of the loss": "14 March",
        "Amount claimed": "" if filling is None else f"{amount:,.2f}",
    }
    for row, (label, value) in enumerate(fields.items()):
        top = 1400 + 100 * row
        draw.text((130, top), label, 35, font)
        draw.rectangle((520, top - 18, 1200, top + 52), outline=60, width=2)
        if by_hand:
            written = np.zeros((64, 660), np.uint8)
            cv2.putText(written, value, (10, 48), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1.5, 255, 1)
            draw.bitmap((530, top - 14), Image.fromarray(written), 80)
        else:
            draw.text((540, top), value, 35, font)
    return np.asarray(page)


def letter(number):
    """A page whose words come in an order of their own, so that no two share a sentence."""
    page, random = np.array(printed_page(number)), np.random.default_rng(number)
    for top in range(280, PAGE[1] - 170, 44):
        line = page[top : top + 44, 130:-130]
        gaps = np.flatnonzero(np.diff(cv2.erode(line.min(axis=0), np.ones(6)).ravel() > 240))[::2]
        words = np.split(line, gaps + 1, axis=1)
        line[:] = np.hstack([words[n] for n in random.permutation(len(words))])
    return page


def shot_of(page, seed, shot=None, **framing):
    """A photo from an angle and a distance of its own."""
    random = np.random.default_rng(seed)
    view = {"fill": random.uniform(0.72, 0.92), "turn": random.uniform(-6, 6)}
    corners = corners_in_view(PAGE, FRAME, tilt=random.uniform(-10, 10, 2), **view | framing)
    desk = cv2.cvtColor(wooden_desk(FRAME, seed), cv2.COLOR_RGB2GRAY)
    return photograph(lay(page, desk, corners), shot or Shot(), random)
