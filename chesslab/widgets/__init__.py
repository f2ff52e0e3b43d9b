"""Controls wired to the pictures."""
