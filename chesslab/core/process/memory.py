"""How much memory the process holds."""

import ctypes
import os
import sys
from functools import cache


def memory() -> int:
    """The bytes that the process holds."""
    if sys.platform != "linux":
        import psutil

        return int(psutil.Process().memory_info().rss)
    # psutil would read this file too, but it lets other threads run several times on the way.
    # A guest that doubles a string each time would be gigabytes further on by then.
    text = ctypes.create_string_buffer(200)
    _libc().pread(_memory_file(os.getpid()), text, ctypes.c_size_t(199), ctypes.c_long(0))
    return int(text.value.split()[1]) * os.sysconf("SC_PAGE_SIZE")


@cache
def _libc() -> ctypes.PyDLL:
    return ctypes.PyDLL(None)


@cache
def _memory_file(_process: int) -> int:
    return os.open("/proc/self/statm", os.O_RDONLY)
