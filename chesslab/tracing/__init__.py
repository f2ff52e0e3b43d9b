"""Record a running function from the outside, and find the board in it."""
