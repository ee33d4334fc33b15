"""Two ogres on stepping stones in a pond."""
