"""Write first, then read: rounds in which posts stay sealed, and are then revealed all at once."""
