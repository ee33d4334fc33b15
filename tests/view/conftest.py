import pytest

from ogrefield.campaign.progress import Progress
from ogrefield.errors import InputError
from ogrefield.view.app import App, Screen
from ogrefield.view.settings import Settings
from ogrefield.view.widgets.canvas import Canvas
from tests.view.driver import lacks_graphics, x_server

SIZE = (640, 360)


@pytest.fixture(scope="session")
def only_app():
    """Offscreen. Panda3D allows only one display in a process, so leave it as you found it."""
    try:
        app = App(lambda _: Screen(), offscreen=True, size=SIZE, quality="low")
    except InputError as error:
        lacks_graphics(str(error))
    yield app
    app.close()


@pytest.fixture(scope="module")
def display():
    with x_server() as name:
        yield name


@pytest.fixture(scope="session")
def base(only_app):
    return only_app.base


@pytest.fixture
def app(only_app, tmp_path, monkeypatch):
    """In a scratch folder, as a user would have it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OGREFIELD_SETTINGS", str(tmp_path / ".settings"))
    yield only_app
    only_app.go_home()
    only_app.settings, only_app.progress = Settings(), Progress({})
    only_app.controls.pointer = None
    only_app.frame(60, render=False)  # long enough for any notice to go
    only_app.base.camera.clear_transform()


@pytest.fixture
def texts(monkeypatch):
    """All that has been written on screen, and where."""
    written, write = {}, Canvas.text

    def text(canvas, words, at, *arguments, **options):
        written[words] = at
        write(canvas, words, at, *arguments, **options)

    monkeypatch.setattr(Canvas, "text", text)
    monkeypatch.setattr(Canvas, "memo", lambda canvas, name, key, draw: draw())
    return written
