"""For `pytest --nbval`, which checks that the lessons run here. Students can ignore this file."""

collect_ignore = ["assignments"]  # An assignment fails its checks until it is solved.


def pytest_collectstart(collector):
    # The HTML of an output holds a picture, which nbval cannot judge. Its words are in text/plain.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
