"""Read a recording as a search: its choices, its tree, its refusals and its trouble."""
