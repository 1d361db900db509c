"""Puzzles, and the ratings of those and of their solvers."""
