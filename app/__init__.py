"""One function for each thing that a learner does. The front ends only parse and draw."""
