"""Writing mail, and sending it beside the server."""
