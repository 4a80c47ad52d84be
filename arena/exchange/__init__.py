"""Other tools' files, in and out. One module for each format."""
