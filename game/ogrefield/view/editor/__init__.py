"""The level editor: the hierarchy as a diagram to change with the mouse, beside the live match."""
