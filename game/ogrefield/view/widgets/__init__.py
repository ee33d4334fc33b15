"""An immediate-mode widget kit: a screen says what is on it, every frame. It knows no game's rules."""
