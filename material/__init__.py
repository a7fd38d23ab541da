"""Course files in, and sections of located passages out. Nothing here knows of points."""
