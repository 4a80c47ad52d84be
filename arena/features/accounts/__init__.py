"""Names, logins and a person's own data."""
