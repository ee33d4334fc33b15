"""The default learner's senses and rewards. docs/learner.md gives the reasons for each part."""
