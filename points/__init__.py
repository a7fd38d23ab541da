"""Making and keeping rows: the makers, their grounding, and reconciling them with a tracker."""
