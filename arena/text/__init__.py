"""Plain text, by way of one library for each job."""
