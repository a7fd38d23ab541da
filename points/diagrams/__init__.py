"""Points that show a picture with its labels hidden."""
