"""What readers see. Nothing here writes, and every list of people's contributions is in fair order."""
