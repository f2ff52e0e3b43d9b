"""One file for each puzzle: how to read its state, its rules, its picture and its words."""
