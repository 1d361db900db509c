"""A game of cards with people around it, as a list of changes: its kinds, schedule, views and patches. Pure."""
