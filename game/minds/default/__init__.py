"""The default learner's outlook. docs/learner.md gives the reasons for each part."""
