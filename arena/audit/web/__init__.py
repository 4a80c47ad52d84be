"""The W checks: the real server, driven from outside as a browser and an API client would drive it."""
