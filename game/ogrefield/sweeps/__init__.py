"""Grids of levels, settings and seeds: file -> plan -> workers -> journal -> tables and a report."""
