"""What every feature stands on: contexts, access, vocabulary, fair order, paging and the feed."""
