"""Who picks the move: scripts and learners, and the compiled loop that lets them play."""
