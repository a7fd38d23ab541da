"""The web dashboard: a JSON API on `session` and `subjects`, and the page that shows it."""
