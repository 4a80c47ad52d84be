"""Actions and views over HTTP: the JSON API and the forms."""
