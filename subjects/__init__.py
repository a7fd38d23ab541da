"""Work on a whole subject: ingest, check, verify, curate, list."""
