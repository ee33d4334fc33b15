"""From text to a Level, and back again."""
