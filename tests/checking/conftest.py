import pytest

import chesslab as cl


@pytest.fixture
def program(tmp_path):
    def saved(source, name="mine.py", **how):
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        return cl.script(tmp_path / name, **how)

    return saved
