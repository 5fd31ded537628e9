"""The line above the grid: the query's examples and ranking, or the order of browsing."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.search.rankings import RANKINGS
from docinspect.gui import theme
from docinspect.gui.lettrines.browser.view_bars import OrderBar
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import Query, QueryImage
from docinspect.gui.widgets.parts import (
    Action,
    Hint,
    Label,
    Switch,
    panel,
    row,
    tool,
    tooltip,
)
from docinspect.gui.widgets.thumbnails import paint_fitted

_CHIP = 44
_MOST_CHIPS = 5


class QueryBar(QWidget):
    def __init__(self, document: CollectionDocument) -> None:
        super().__init__()
        self._document = document
        self.back = Action(
            self, tr("&Back"), lambda: document.step(-1), keys="Alt+Left", icon="arrow-left"
        )
        self.forward = Action(
            self, tr("&Forward"), lambda: document.step(1), keys="Alt+Right", icon="arrow-right"
        )
        self.browse = Action(
            self,
            tr("Show all"),
            lambda: document.visit(Query()),
            keys="Alt+Home",
            icon="close",
            tip=tr("Leave the search, and browse the collection"),
        )
        self.ranking = Switch(
            tr("Find by"),
            {key: (tr(each.title), tr(each.question)) for key, each in RANKINGS.items()},
        )
        self.browsing = OrderBar(document)
        self._query = Query()
        self._chips = row(gap=2)
        self._question = Hint()
        self._searching = panel(
            row(
                self._chips,
                Label(tr("Find by")),
                self.ranking,
                self._question,
                tool(self.browse),
                grow=self._question,
            )
        )
        modes = row(self.browsing, self._searching)
        self.setLayout(
            row(
                tool(self.back, text=False),
                tool(self.forward, text=False),
                modes,
                gap=2,
                grow=modes,
            )
        )
        self.setFixedHeight(_CHIP + 8)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        document.request_changed.connect(self._show_request)
        self._show_request()

    def _show_request(self) -> None:
        request, history = self._document.request, self._document.history
        self.back.setEnabled(history.can_step(-1))
        self.forward.setEnabled(history.can_step(1))
        self.browse.setEnabled(request.is_search)
        self.browsing.setVisible(not request.query.like)
        self._searching.setVisible(bool(request.query.like))
        self.ranking.set_key(request.ranking)
        self._question.setText(tr(RANKINGS[request.ranking].question))
        if request.query == self._query:
            return
        self._query = query = request.query
        while (item := self._chips.takeAt(0)) and (chip := item.widget()):
            chip.hide()
            chip.deleteLater()
        examples = [*query.like, *query.unlike]
        for example in examples[-_MOST_CHIPS:]:
            self._chips.addWidget(self._chip(example, example in query.like, len(examples) > 1))
        if len(examples) > _MOST_CHIPS:
            self._chips.addWidget(Label(f"+{len(examples) - _MOST_CHIPS}"))

    def _chip(self, example: QueryImage, liked: bool, marked: bool) -> QToolButton:
        side = 2 * _CHIP
        picture = QPixmap(side, side)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            paint_fitted(painter, picture.rect(), QPixmap.fromImage(example.thumbnail))
            if marked:
                corner = QRect(side - 36, side - 36, 36, 36)
                painter.fillRect(corner, self.palette().window())
                sign = (
                    theme.icon("plus-thick", "good") if liked else theme.icon("minus-thick", "bad")
                )
                sign.paint(painter, corner)
        words = (
            tr("Like {name}", name=example.name)
            if liked
            else tr("Unlike {name}", name=example.name)
        )
        chip = QToolButton(autoRaise=True)
        chip.setIcon(QIcon(picture))
        chip.setIconSize(QSize(_CHIP, _CHIP))
        chip.setAccessibleName(words)
        chip.setToolTip(tooltip(words + "\n" + tr("Click to take it out of the query.")))
        chip.clicked.connect(lambda: self._document.visit(self._query.without([example])))
        return chip
