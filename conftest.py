"""How nbval treats the notebooks."""

# An assignment fails its checks until it is solved. tests/test_coursework.py runs them.
collect_ignore = ["notebooks/assignments"]


def pytest_collectstart(collector):
    # The HTML of an output holds a picture, which nbval cannot judge. Its words are in text/plain.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
