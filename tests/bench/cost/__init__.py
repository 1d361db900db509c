"""What a move costs here, on Colyseus, and on a bare relay. docs/figures.md has the method."""
