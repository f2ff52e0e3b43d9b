"""What is asked: the standard tasks, and each lesson's exercises with their hints."""
