"""Course files in, located points out. Every answer is in the source's own words."""
