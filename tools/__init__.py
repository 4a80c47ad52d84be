"""Scripts for working on Arena. They are not installed with it."""
