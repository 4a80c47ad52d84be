"""Relations that people make, reject and change."""
