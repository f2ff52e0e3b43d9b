"""What `python3 start.py grade` runs."""

if __name__ == "__main__":  # Each submission's process imports this file too, and needs none of it.
    from grading.command import main

    main(prog_name="start.py grade")
