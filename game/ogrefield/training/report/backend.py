"""Imports matplotlib whatever $MPLBACKEND says. Import this before anything from matplotlib.

A notebook names its own backend to every program that it starts, and matplotlib won't load where that is not
installed. Reports need no backend, but the caller's own plots still get the one that was named.
"""

import os
import sys
from contextlib import suppress

if "matplotlib" not in sys.modules and (named := os.environ.pop("MPLBACKEND", None)):
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = named
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = named
