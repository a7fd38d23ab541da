"""The JSON API, a module for each page. docs/developers/http-api.md lists the routes."""
