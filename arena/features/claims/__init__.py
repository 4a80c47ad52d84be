"""An author's own claims: their kinds, wordings and history."""
