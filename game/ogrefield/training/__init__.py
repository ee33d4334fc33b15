"""Runs, evaluation and live matches."""
