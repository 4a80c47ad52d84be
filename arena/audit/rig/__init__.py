"""The race rig: real, uncoordinated processes that work on the same things in one store."""
