"""What a person sees and does in the Lettrines tab."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QInputDialog

from tests.gui.user import NO_KEY


def shown(user):
    document = user.lettrines.document
    return [document.view.catalogue.sources.paths[row] for row in document.shown_rows]


def cards(user):
    grid = user.lettrines.browser.grid
    places = range(len(grid.shown))
    return [grid.captions.card(place) for place in places if place not in grid.shown.gaps]


def headings(user):
    grid = user.lettrines.browser.grid
    return [grid.captions.heading(section) for section in range(len(grid.shown.subjects))]


def labels(user, column):
    catalogue = user.lettrines.document.view.catalogue
    return [catalogue.column(column)[row] for row in catalogue.rows]


def select(user, *places):
    grid = user.lettrines.browser.grid
    for number, place in enumerate(places):
        keys = Qt.KeyboardModifier.ControlModifier if number else NO_KEY
        user.click(grid.viewport(), grid.box_of(place).center(), keys)


def section(user, title):
    """The places under the one heading that has this title."""
    (number,) = [n for n, heading in enumerate(headings(user)) if heading.title == title]
    return range(*user.lettrines.browser.grid.shown.starts[number : number + 2])


def drag_card(user, place, onto):
    grid = user.lettrines.browser.grid
    user.drag(grid.viewport(), grid.box_of(place).center(), grid.box_of(onto).center())


def drag_on_image(user, view, start, stop):
    """The two points are in fractions of the image."""
    width, height = view.image.size
    points = (view.to_screen().map(QPointF(x * width, y * height)) for x, y in (start, stop))
    user.drag(view, *(point.toPoint() for point in points))


def will_type(monkeypatch, text):
    """Answer the next small dialogs."""
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (text, True))


def catalogue(user):
    return user.lettrines.document.view.catalogue


def notice(user):
    return user.lettrines.notice.message.text()


def facet_line(user, heading, value):
    facets = user.lettrines.browser.facets
    (parent,) = [item for item in facets.headings.values() if item.text(0) == heading]
    parent.setExpanded(True)
    lines = map(parent.child, range(parent.childCount()))
    (line,) = [each for each in lines if each.text(0).strip() == value]
    facets.scrollToItem(line)
    return line


def tick(user, heading, value):
    facets, line = user.lettrines.browser.facets, facet_line(user, heading, value)
    user.click(facets.viewport(), facets.visualItemRect(line).center())
