"""Times every way into the game, beside its peers: `python -m tools.benchmark --help`. Linux only."""
