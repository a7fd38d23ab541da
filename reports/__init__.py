"""What a learner reads about a subject: today, due, stats, and search. Nothing here changes a tracker."""
