"""The checks in an assignment's notebook: visible ones for students, hidden ones for marks."""
