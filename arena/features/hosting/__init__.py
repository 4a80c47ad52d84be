"""A host's settings, invitations and lists."""
