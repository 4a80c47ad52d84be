"""Secret ballots on single claims: agree, not sure or disagree."""
