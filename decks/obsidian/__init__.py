"""Obsidian's notes, as decks."""
