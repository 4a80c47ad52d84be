"""The secretary's worker, which compares and groups claims in the background."""
