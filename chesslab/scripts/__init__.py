"""Whole programs, run as their authors wrote them. Begin with script.py."""
