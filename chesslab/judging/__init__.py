"""Is this answer right? A task, the forms that an answer may take, and a judge for each kind."""
