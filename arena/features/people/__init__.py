"""One person's part in a debate or a group, as its hosts see it, and their private feedback."""
