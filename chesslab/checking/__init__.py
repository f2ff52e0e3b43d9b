"""Run a learner's code on the cases of a task, and explain the first one that fails."""
