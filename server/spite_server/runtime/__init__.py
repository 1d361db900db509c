"""Plumbing that knows nothing of the game: the clock, background tasks, worker processes, ids and metrics."""
