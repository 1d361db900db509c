"""The edge: HTTP routes, the socket, and the page's files."""
