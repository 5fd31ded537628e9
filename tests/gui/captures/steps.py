"""What a clerk reads off the Capture quality tab, and the steps that several tests take."""

from PySide6.QtWidgets import QApplication, QDialog

HEADINGS = ("name", "verdict", "defects", "decision")


def cells(user, heading):
    """The text of each row of the list under one heading. A cell has up to two lines."""
    model = user.captures.table.model()
    return [model.index(row, HEADINGS.index(heading)).data() for row in range(model.rowCount())]


def column(user, heading):
    return [text.partition("\n")[0] for text in cells(user, heading)]


def in_view(user):
    return user.captures.panel.name.text().rpartition("/")[2]


def notice(user):
    return user.captures.notice.message.text() if user.captures.notice.isVisible() else ""


def open_dialog(user):
    (dialog,) = [each for each in user.window.findChildren(QDialog) if each.isVisible()]
    return dialog


def confirm(user, dialog, *picks):
    """Accept a dialog, and answer the file dialogs that follow it with `picks`."""
    user.picks += picks
    dialog.accept()
    user.window.activateWindow()
    QApplication.processEvents()
    user.wait()


def export(user, form, target, *options):
    """Export in one of `FORMS`, with the named check boxes ticked."""
    user.press("Ctrl+E")
    dialog = open_dialog(user)
    dialog.forms[form].click()
    for option in options:
        getattr(dialog, option).click()
    confirm(user, dialog, target)


def watch(user, folder, form="nothing", *target):
    user.choose(user.captures.watch_actions.watch, folder)
    dialog = open_dialog(user)
    dialog.forms[form].click()
    confirm(user, dialog, *target)


def files_in(folder):
    """The names of the files under a folder, without our hidden list of them."""
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)
