"""Builds every model, texture and sound in assets/. Run `python -m tools.assets`."""
