"""Grade a class, from the LMS download to the gradebook. Begin with command.py."""
