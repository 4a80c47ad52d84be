"""Headers, size limits, rate limits and passwords."""
