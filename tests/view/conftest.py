import os

import pytest

from game.errors import InputError
from game.view.display import open_display

SIZE = (640, 360)


@pytest.fixture(scope="session")
def base():
    """An offscreen display. Panda3D allows only one in a process, so leave it as you found it."""
    try:
        display = open_display(offscreen=True, size=SIZE, sound=False)
    except InputError as error:
        if os.environ.get("CI"):
            pytest.fail(str(error), pytrace=False)
        pytest.skip(str(error))
    yield display
    display.destroy()
