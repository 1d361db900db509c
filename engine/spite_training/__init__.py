"""Learns the expert's weights by playing games, on a copy of the game that numba compiles. `spite train` runs it."""
