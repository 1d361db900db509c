"""Keeping the store small, and telling its host how full it is."""
