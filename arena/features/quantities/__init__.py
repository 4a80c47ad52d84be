"""The four quantities. Each has its own type and module, and no operator joins any two."""
