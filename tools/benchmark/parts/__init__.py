"""Each part takes the `Bench` and prints its tables."""
