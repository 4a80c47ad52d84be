"""Reports of abuse, concealing, erasing, and their public log."""
