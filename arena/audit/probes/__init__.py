"""Probes run the product in a process of its own, through its real commands, and report what it did."""
