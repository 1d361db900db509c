"""Players: their tokens, names, devices, results and places on boards."""
