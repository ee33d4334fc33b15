"""A level file being edited: changes, undo and saving, with no window."""
