"""The server's process, its log and its worker."""
