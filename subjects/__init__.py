"""Work on a whole subject: ingest, import, cards, curating, proposals, teach-back and reports."""
