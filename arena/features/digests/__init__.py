"""A daily or weekly mail with what is new for one person."""
