"""From typed words to a private draft, and from a confirmed draft to claims."""
