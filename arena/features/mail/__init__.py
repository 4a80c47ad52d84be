"""Addresses, and the outbox through which all mail goes. None of it is part of the record."""
