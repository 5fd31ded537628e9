"""A close look at the part of a photo that most needs it."""

from collections.abc import Sequence
from functools import reduce

from PySide6.QtCore import QPointF, QRectF

from docinspect.engine.captures.legibility.predict import Tile
from docinspect.engine.i18n import tr
from docinspect.gui.widgets.image_view import ImageView

_MOST_SIDES = 3  # a large defect is shown in part, since the whole would be no closer a look
_LEAST_ZOOM = 3


class Loupe(ImageView):
    def __init__(self) -> None:
        super().__init__(tr("Loupe"))

    def aim_at(self, place: QRectF, tiles: Sequence[Tile], *, on_text: bool) -> QRectF:
        """Centre on a place of the photo, a few lines high. Return the part that is shown.

        With `on_text`, the view then slides so as to show text rather than the margin beside it.
        """
        whole = QRectF(0, 0, *self.image.size) if self.image else QRectF()
        side = 1.5 * tiles[0].window[2] if tiles else max(whole.width(), whole.height()) / 20
        side = min(max(side, 1.3 * min(place.width(), place.height())), _MOST_SIDES * side)
        side = min(side, min(whole.width(), whole.height()) / _LEAST_ZOOM)
        window = QRectF(0, 0, side, side)
        window.moveCenter(place.center())
        self.look_at(window)
        if on_text:
            nearby = filter(self.seen().intersects, (QRectF(*tile.box) for tile in tiles))
            window.translate(_shift_into(self.seen(), reduce(QRectF.united, nearby, window)))
            self.look_at(window)
        self.look_at(window.translated(_shift_into(self.seen(), whole)))
        return self.seen() & whole


def _shift_into(seen: QRectF, wanted: QRectF) -> QPointF:
    """How far to move a view to lie within `wanted`, or to centre on it where it is too small."""

    def shift(start: float, stop: float, wanted_start: float, wanted_stop: float) -> float:
        if stop - start > wanted_stop - wanted_start:
            return (wanted_start + wanted_stop - start - stop) / 2
        return max(wanted_start - start, 0) + min(wanted_stop - stop, 0)

    return QPointF(
        shift(seen.left(), seen.right(), wanted.left(), wanted.right()),
        shift(seen.top(), seen.bottom(), wanted.top(), wanted.bottom()),
    )
