"""`Learner` on published tasks, each written here from its rules."""
