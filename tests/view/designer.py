"""Works the editor in the real window by what it shows, as a designer would."""

from tests.view.driver import Game

SIZE = "640x360"  # at which a unit of the canvas is half a pixel
HALF_ROW = 126.5  # pixels, from a label to the right edge of its half of a row


class Designer(Game):
    def __init__(self, display, path, *options, **environment):
        super().__init__(display, path.parent, "edit", path.name, "--size", SIZE, *options, **environment)

    def still(self, place):
        """Where something is, once the diagram or the camera has stopped gliding."""
        places = [None, self.wait_until(place)]
        while places[-1] != places[-2]:
            self.settle()
            places.append(self.wait_until(place))
        return places[-1]

    def box(self, name):
        """In the diagram."""
        x, y = self.still(lambda seen: seen["texts"].get(name))
        return x + 4, y

    def select(self, name):
        self.click_at(*self.box(name))

    def type(self, text):
        """A tab takes the completion on offer."""
        for index, part in enumerate(text.split("\t")):
            self.press(*["Tab"] * bool(index))
            if part:
                self.xdotool("type", "--delay", 0, "--", part)
        self.press("Return")

    def fill(self, label, text, right=HALF_ROW - 8):
        """The field at the end of that label's row."""
        x, y = self.wait_for(label)
        self.click_at(x + right, y)
        self.type(str(text))

    def switch(self, label, on):
        x, y = self.wait_for(label)
        self.click_at(x + HALF_ROW - (12 if on else 60), y)

    def name_it(self, name):
        self.fill("Remove", name, right=-80)

    def tile(self, row, column):
        return self.still(lambda seen: "tiles" in seen and seen["tiles"][row][column])

    def paint(self, first, *others):
        """One stroke, through these tiles."""
        self.point(*self.tile(*first))
        self.xdotool("mousedown", 1)
        for tile in others:
            self.point(*self.tile(*tile))
        self.xdotool("mouseup", 1)

    def save(self):
        self.click("Save")
        self.wait_for("Saved as")
