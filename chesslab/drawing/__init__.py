"""Every picture, in matplotlib."""
