"""The Spite and Malice server. Its public face is its commands, routes and socket, not these modules."""
