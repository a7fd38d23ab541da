"""One finder for each way in which notes state something worth learning."""
