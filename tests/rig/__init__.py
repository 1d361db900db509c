"""What the tests stand on: positions, real nodes, and clients."""
