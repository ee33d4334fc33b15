"""The models of a level file: one for each section, with its keys, defaults and ranges."""
