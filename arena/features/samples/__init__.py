"""Confirmed cuts that authors share as samples."""
