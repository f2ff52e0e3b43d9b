"""Try a learner's function from the smallest case up, and name what is wrong."""
