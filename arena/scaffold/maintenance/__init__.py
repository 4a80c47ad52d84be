"""Work on a whole store: copying it, and looking for damage."""
