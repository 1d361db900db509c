"""What players report to whoever runs the server."""
