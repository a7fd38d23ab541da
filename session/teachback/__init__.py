"""A teach-back: the learner explains a topic, is questioned, and ticks what they missed."""
