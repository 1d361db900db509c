"""Getting into a game: invitations, strangers and their ratings, rematches, watching, and a player's own news."""
