"""Word lists, without logic. All are written for folded text: lower case and Simplified characters."""
