"""A host's signed notes. Each is a claim, so it has versions, and can be answered and challenged."""
