"""Excel and LibreOffice workbooks, as decks."""
