import pytest


@pytest.fixture
def clerk(user, photos):
    """A user with the three photos scored, and the first of the list selected."""
    user.press("Ctrl+2")
    user.drop(photos)
    user.press("Home")
    return user
