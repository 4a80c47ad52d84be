"""Following a debate as it happens."""
