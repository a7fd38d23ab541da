"""Decks in and out: Anki packages, spreadsheets, hashcards, Obsidian notes and Markdown tables."""
