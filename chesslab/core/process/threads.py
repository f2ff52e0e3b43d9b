"""What every thread shares, and what each knows of itself."""

import threading
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from typing import Any

this_guest: ContextVar[Any] = ContextVar("guest", default=None)  # the Guest that runs here, if any
bookkeeping = threading.RLock()  # It is held for a few lines at a time, and never by a guest.
drawing_lock = threading.RLock()  # Held while a widget changes or a kept figure is drawn on.


def start_thread(work: Callable[[], None], stack_size: int = 0) -> threading.Thread:
    # With a copy of our context, the kernel knows which cell the thread's messages belong to.
    thread = threading.Thread(target=copy_context().run, args=[work], daemon=True)
    if not stack_size:
        thread.start()
        return thread
    with bookkeeping:
        usual = threading.stack_size(stack_size)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    return thread
