"""Do some work in a process of its own, which can be ended even inside one long built-in call."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from chesslab.core.process.threads import start_thread


def run_apart(work: Callable[..., Any], arguments: tuple[Any, ...], patience: float) -> Any:
    """Its result, or None if Python stood still in that process for `patience` seconds."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=_work, args=(work, arguments, theirs))
    process.start()
    theirs.close()
    try:
        seconds = 60.0  # to start
        while ours.poll(seconds):
            error, result = ours.recv()
            if error:
                raise error
            if result:
                return result
            seconds = patience + 0.5
        return None
    except EOFError:
        raise OSError("The program ended Python itself.") from None
    finally:
        process.kill()


def _work(work: Callable[..., Any], arguments: tuple[Any, ...], parent: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What the work's own threads print must not mix with the result.
    outcome = Future[Any]()

    def run() -> None:
        try:
            outcome.set_result((None, work(*arguments)))
        except Exception as error:
            outcome.set_result((error, None))

    parent.send((None, None))
    start_thread(run)
    while not wait([outcome], 0.1).done:  # A long built-in call stops all threads, and so this.
        parent.send((None, None))
    parent.send(outcome.result())
    os._exit(0)
