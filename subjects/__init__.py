"""Work on a whole subject: ingest, check, merge, list."""
