"""The headings under which people put their posts."""
