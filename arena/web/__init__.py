"""The web app: it turns a request into one action or view, and renders the result."""
