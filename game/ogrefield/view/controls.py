"""The keyboard, the mouse and a gamepad, gathered into what happened since the last frame."""

import math
import re
import sys
import time
from collections import deque
from collections.abc import Mapping
from typing import Any

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import InputDevice

from ogrefield.view.bindings import BINDINGS, key_for
from ogrefield.view.widgets.rect import Point

DEAD_ZONE = 0.18  # of a stick's travel
TRIGGER_PULL = 0.4  # of a trigger's travel
CLICK_SLACK = 5.0  # units that the pointer may move in a click; further is a drag
MOUSE_BUTTONS = ("mouse1", "mouse2", "mouse3")
MODIFIERS = re.compile("^((shift|control|alt|meta)-)+")  # which Panda puts before a key's name
WHEEL = {"wheel_up": 1, "wheel_down": -1}
# On macOS, Panda3D makes a notch of every small movement on a trackpad, and doesn't pass on its size.
FASTEST_WHEEL = 10.0 if sys.platform == "darwin" else math.inf  # notches a second
FULL_SCREEN = ("alt-enter", "control-meta-f")  # these stand for F11, which macOS keeps for itself
# A gamepad's buttons stand for keys, so that screens need to know only those.
PAD_KEYS = {
    "face_a": "enter",
    "face_b": "escape",
    "start": "escape",
    "face_x": "space",
    "face_y": "c",
    "back": "t",
    "lshoulder": "-",
    "rshoulder": "+",
    **{f"dpad_{way}": f"arrow_{way}" for way in ("up", "down", "left", "right")},
}
Axis: Any = InputDevice.Axis


class Controls(DirectObject):
    def __init__(self, base: ShowBase) -> None:
        self._base: Any = base  # Panda's type stubs are wrong about windows and devices
        self.pointer: Point | None = None  # in the canvas's units
        self.moved: Point = (0.0, 0.0)
        self.button: str | None = None  # the mouse button that is down
        self.pressed_at: Point | None = None  # where it went down; kept for the frame in which it comes up
        self.released = False  # the left button came up in this frame
        self.dragged = False  # the pointer has strayed from `pressed_at`
        self.wheel = 0
        self.keys: list[str] = []  # pressed in this frame, by Panda's names, and not yet taken
        self.bare_keys: list[str] = []  # all that were, without their modifiers
        self.places: list[str] = []  # the same, by their places, as in `held`
        self.pad_keys: list[str] = []  # those of them that were a gamepad's buttons
        self.typed = ""
        self.held: set[str] = set()  # "raw-w" is the key where a US keyboard has W, in any layout
        self.chosen_keys: Mapping[str, str] = {}  # by the user, for some actions
        self.pad: Any = None  # an InputDevice
        self._presses: list[str] = []
        self._pad_presses: list[str] = []
        self._place_presses: list[str] = []
        self._pad_attacks = False
        self._typing = ""
        self._clicks: deque[tuple[str, bool]] = deque()
        self._in_front = False
        self._wheel_ready = 0.0  # the time from which the next notch counts
        self._layout: dict[str, str] = {}
        if base.buttonThrowers:
            self._listen()

    def _listen(self) -> None:
        layout = self._base.win.get_keyboard_map()
        for index in range(layout.get_num_buttons()):
            if button := layout.get_mapped_button(index):
                self._layout[layout.get_raw_button(index).name] = button.name
        thrower = self._base.buttonThrowers[0].node()
        for kind, handler in {
            "button_down": self.press,
            "button_repeat": self._repeat,
            "button_up": self.release,
            "raw_button_down": self._press_place,
            "raw_button_up": lambda key: self.held.discard(f"raw-{key}"),
            "keystroke": self._type,
        }.items():
            getattr(thrower, f"set_{kind}_event")(kind)
            self.accept(kind, handler)
        for button, key in PAD_KEYS.items():
            self.accept(f"pad-{button}", self.press_pad, [key])
            self.accept(f"pad-{button}-up", self.release_pad, [key])
        self.accept("window-event", self._notice_focus)
        self.accept("connect-device", self._find_pad)
        self.accept("disconnect-device", self._find_pad)
        self._find_pad()

    def press(self, key: str) -> None:
        bare = MODIFIERS.sub("", key)
        if bare in MOUSE_BUTTONS:
            self._clicks.append((bare, True))
        elif bare not in WHEEL or self._counts_notch():
            self._presses.append(self._meaning(key, bare))
            self.held.add(bare)

    def _press_place(self, key: str) -> None:
        self.held.add(f"raw-{key}")
        self._place_presses.append(f"raw-{key}")

    def press_pad(self, key: str) -> None:
        """Only the arrows count as held keys, since any other may have been rebound."""
        self._pad_presses.append(key)
        self._presses.append(key)
        self._pad_attacks |= key == "space"
        if key.startswith("arrow"):
            self.held.add(key)

    def release_pad(self, key: str) -> None:
        self._pad_attacks &= key != "space"
        if key.startswith("arrow"):
            self.held.discard(key)

    def _meaning(self, key: str, bare: str) -> str:
        """One name for each command, whatever the keyboard."""
        if key in FULL_SCREEN:
            return "f11"
        if bare == "backspace" and "raw-delete" in self.held:  # macOS gives both keys one name
            return "delete"
        if key == f"shift-{bare}":  # many keyboards need Shift for a plus or a full stop
            return bare
        return key.replace("meta-", "control-")  # Cmd is a Mac's Ctrl

    def _counts_notch(self) -> bool:
        now = time.perf_counter()
        if counts := now >= self._wheel_ready:
            self._wheel_ready = now + 1 / FASTEST_WHEEL
        return counts

    def release(self, key: str) -> None:
        if key in MOUSE_BUTTONS:
            self._clicks.append((key, False))
        self.held.discard(key)

    def _repeat(self, key: str) -> None:
        if key.startswith("arrow") or key in ("backspace", "."):
            self._presses.append(key)

    def _type(self, letter: str) -> None:
        """macOS sends a shortcut's letter too. Windows reports AltGr, which does type, as Ctrl and Alt."""
        is_shortcut = "meta" in self.held or ("control" in self.held and "alt" not in self.held)
        self._typing += letter if letter.isprintable() and not is_shortcut else ""

    def _notice_focus(self, _: object) -> None:
        """A key that comes up in another window would otherwise stay down here."""
        in_front = self._base.win is not None and self._base.win.get_properties().get_foreground()
        if self._in_front and not in_front:
            self.held.clear()
        self._in_front = in_front

    def _find_pad(self, _: object = None) -> None:
        if self.pad is not None:
            self._base.detach_input_device(self.pad)
        self.pad = next(iter(self._base.devices.get_devices(InputDevice.DeviceClass.gamepad)), None)
        if self.pad is not None:
            self._base.attach_input_device(self.pad, prefix="pad")

    def poll(self, width: float, height: float) -> None:
        """Starts a frame, in a window of so many units."""
        presses, self._presses = self._presses, []
        self.wheel = sum(WHEEL.get(key, 0) for key in presses)
        self.keys = [key for key in presses if key not in WHEEL]
        self.bare_keys = [MODIFIERS.sub("", key) for key in self.keys]
        self.places, self._place_presses = self._place_presses, []
        self.pad_keys, self._pad_presses = self._pad_presses, []
        self.typed, self._typing = self._typing, ""
        before, watcher = self.pointer, self._base.mouseWatcherNode
        if watcher is not None and watcher.has_mouse():
            x, y = watcher.get_mouse()
            self.pointer = ((1 + x) * width / 2, (1 - y) * height / 2)
        elif watcher is not None and self.button is None:
            self.pointer = None
        now = self.pointer
        self.moved = (
            (now[0] - before[0], now[1] - before[1]) if now and before and self.button else (0.0, 0.0)
        )
        self._follow_buttons()

    def _follow_buttons(self) -> None:
        """One change a frame, so that even a slow frame sees both halves of a click."""
        self.released = False
        if self.button is None:
            self.pressed_at, self.dragged = None, False
        elif self.pointer and self.pressed_at:
            self.dragged |= math.dist(self.pointer, self.pressed_at) > CLICK_SLACK
        if self._clicks:
            button, down = self._clicks.popleft()
            if down and self.button is None:
                self.button, self.pressed_at = button, self.pointer
            elif not down and button == self.button:
                self.button, self.released = None, button == "mouse1"

    def movement(self, arrows: bool = True) -> Point:
        """To the right and forwards, at most 1 long."""
        x, y = self._stick(Axis.left_x, Axis.left_y)
        x, y = x + self.holds("right") - self.holds("left"), y + self.holds("forwards") - self.holds("back")
        if arrows:
            x, y = x + self._opposed("arrow_right", "arrow_left"), y + self._opposed("arrow_up", "arrow_down")
        length = max(math.hypot(x, y), 1.0)
        return x / length, y / length

    def look(self) -> Point:
        """To the right and upwards."""
        x, y = self._stick(Axis.right_x, Axis.right_y)
        return x + self.holds("look right") - self.holds("look left"), y

    def trigger(self) -> bool:
        return self._pulled(Axis.right_trigger) or self._pad_attacks or self.holds("attack")

    def sprint(self) -> bool:
        return self._pulled(Axis.left_trigger) or self.holds("sprint")

    def holds(self, action: str) -> bool:
        return key_for(self.chosen_keys, action) in self.held

    def label(self, action: str) -> str:
        """What is written on the key that does it."""
        return self.label_of(key_for(self.chosen_keys, action))

    @property
    def labels(self) -> dict[str, str]:
        return {action: self.label(action) for action in BINDINGS}

    def label_of(self, key: str) -> str:
        place = key.removeprefix("raw-")  # a French keyboard's digits need Shift, but are written on the keys
        return place if place.isdigit() else self.in_layout(key).replace("_", " ").capitalize()

    def in_layout(self, key: str) -> str:
        """The name that this keyboard gives to a key that goes by its place."""
        place = key.removeprefix("raw-")
        return self._layout.get(place, place) if place != key else key

    def _pulled(self, trigger: int) -> bool:
        return self.pad is not None and self.pad.find_axis(trigger).value > TRIGGER_PULL

    def _opposed(self, more: str, less: str) -> int:
        return (more in self.held) - (less in self.held)

    def _stick(self, across: int, along: int) -> Point:
        if self.pad is None:
            return 0.0, 0.0
        x, y = self.pad.find_axis(across).value, self.pad.find_axis(along).value
        push = math.hypot(x, y)
        gain = (min(push, 1.0) - DEAD_ZONE) / (1 - DEAD_ZONE) / push if push > DEAD_ZONE else 0.0
        return x * gain, y * gain
