"""Short programs that the docs link to and the tests run."""
