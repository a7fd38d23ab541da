"""The JSON API, a module for each page. docs/dashboard.md lists the routes."""
