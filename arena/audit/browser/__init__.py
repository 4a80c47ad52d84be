"""The R checks: what a real browser draws once scripts and styles have run."""
