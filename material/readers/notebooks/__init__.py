"""Jupyter notebooks, Quarto and R Markdown: text with code among it. The code is never run."""
