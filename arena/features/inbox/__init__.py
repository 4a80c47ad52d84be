"""What others have addressed to one person."""
