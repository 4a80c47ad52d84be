"""What exports and reports are made from."""
