"""Two ogres on stepping stones: the grid games of Hu and Wellman (2003)."""
