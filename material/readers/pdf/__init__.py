"""Read a PDF, which holds only characters and their positions: into words, lines, paragraphs and blocks."""
