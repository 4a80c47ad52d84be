"""The pages. Each reads views and fills a template; forms post to `forms`."""
