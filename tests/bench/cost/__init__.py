"""What a move costs here, on Colyseus, and on a bare relay. docs/performance.md has the method."""
