"""Worked solutions for lesson 0."""

# Eight directions, with two squares in each.
squares = 8 * 2
