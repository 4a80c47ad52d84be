"""Break a working Arena on purpose, then compare what clients were told with what is stored."""
