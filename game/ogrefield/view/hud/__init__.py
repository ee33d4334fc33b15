"""What is drawn over a match: one file for each thing."""
