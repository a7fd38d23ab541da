"""LaTeX and Beamer source. Its macros are expanded, and nothing in it is run."""
