"""How people have fared with the secretary."""
