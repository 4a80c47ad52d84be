"""Finding one's way in a debate: the outline, filters, search, the map and one claim in full."""
