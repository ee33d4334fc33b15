"""What is drawn over a foraging match: one file for each thing."""
