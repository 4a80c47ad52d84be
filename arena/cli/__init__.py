"""The command line: it turns a request into an action or a view, and renders the result."""
