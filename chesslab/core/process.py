"""The one owner of what the whole process shares: threads, recursion limit, streams and memory.

Work is of two kinds. A cell or a control does its work in the *foreground*. A `Job` does it in the
background, and pauses at its next `give_way()` while there is foreground work or a newer job.
The foreground never waits for a job that holds something, so the two cannot block each other.

Someone else's code runs as a `Guest`, in a thread of its own. That thread has its own streams and
trace function, and a large stack. It can be ended, and Ctrl-C never lands in it.
"""

import builtins
import ctypes
import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from functools import cache
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from chesslab.core.errors import GaveUp

_job: ContextVar["Job | None"] = ContextVar("job", default=None)
_guest: ContextVar["Guest | None"] = ContextVar("guest", default=None)
_bookkeeping = threading.RLock()  # It is held for a few lines at a time, and never by a guest.
drawing = threading.RLock()  # Held while a widget changes or a kept figure is drawn on.


def _start(work: Callable[[], None], stack_size: int = 0) -> threading.Thread:
    # With a copy of our context, the kernel knows which cell the thread's messages belong to.
    thread = threading.Thread(target=copy_context().run, args=[work], daemon=True)
    if not stack_size:
        thread.start()
        return thread
    with _bookkeeping:
        usual = threading.stack_size(stack_size)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    return thread


# --- Taking turns

_foreground: set[object] = set()
_jobs: list["Job"] = []


@contextmanager
def foreground() -> Iterator[None]:
    """Jobs pause meanwhile, so that this work has the processor and the memory to itself."""
    token = object()
    try:
        if not _job.get():
            _foreground.add(token)
        yield
    finally:
        _foreground.discard(token)


class Job:
    """Work in the background. `report` is told how far it has got, and its best find so far."""

    def __init__(self, work: Callable[[], Any], delay: float = 0) -> None:
        self.report: Callable[[str, Any], None] = lambda _text, _best: None
        self.outcome: Future[Any] = Future()
        self.is_holding_a_cell = False
        self.waited = 0.0  # seconds for which it has given way
        self.stopped, self.done = threading.Event(), threading.Event()
        _start(lambda: self._run(work, delay))

    def _run(self, work: Callable[[], Any], delay: float) -> None:
        try:
            try:
                _job.set(self)
                if self.stopped.wait(delay) and delay:  # During a drag, most jobs never begin.
                    raise GaveUp._for_now("Stopped before the search began.")
                result = self._take_turns(work)
            finally:
                _job.set(None)  # Whatever shows the outcome is foreground work.
            self.outcome.set_result(result)
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            self.done.set()

    def _take_turns(self, work: Callable[[], Any]) -> Any:
        _jobs.append(self)
        try:
            return work()
        finally:
            _jobs.remove(self)


def give_way() -> None:
    """In a job, wait until it is this job's turn, or until it is told to stop."""
    while is_giving_way() and (job := _job.get()):
        began = time.monotonic()
        job.stopped.wait(0.01)
        job.waited += time.monotonic() - began


def is_giving_way() -> bool:
    job = _job.get()
    return job is not None and not job.stopped.is_set() and bool(_foreground or _jobs[-1:] != [job])


def is_told_to_stop() -> bool:
    job = _job.get()
    return job is not None and job.stopped.is_set()


def clock() -> float:
    """Seconds, not counting those in which the current job gave way."""
    job = _job.get()
    return time.monotonic() - (job.waited if job else 0)


def finish_before_next_cell(job: Job) -> None:
    """For a job that runs a learner's code: the next cell must not find its globals half made."""

    def wait(*_: Any) -> None:
        ipython().events.unregister("pre_run_cell", wait)
        job.is_holding_a_cell = True
        with Progress() as progress:
            try:
                while not job.done.wait(0.1):
                    progress.show("Waiting for the recording. The toolbar's stop button ends it.")
            except KeyboardInterrupt:
                job.stopped.set()
                job.done.wait()

    ipython().events.register("pre_run_cell", wait)


# --- Progress


def ipython() -> Any:
    module = sys.modules.get("IPython")
    return module and module.get_ipython()


def kernel_request() -> dict[str, Any]:
    """The message that a notebook's kernel is answering."""
    kernel = getattr(ipython(), "kernel", None)
    return kernel.get_parent() if kernel else {}


def is_person_in_notebook() -> bool:
    """Programs that run notebooks, such as nbval and nbgrader, do not offer to answer `input`."""
    return bool(kernel_request().get("content", {}).get("allow_stdin"))


class Progress:
    """One line on how far some work has got. It comes after a while, and goes without a trace."""

    def __init__(self) -> None:
        self._due = time.monotonic() + (0.3 if _job.get() else 1)
        self._shown = ""

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, text: str, best: Any = None) -> None:
        if time.monotonic() < self._due or _guest.get():
            return
        self._due = time.monotonic() + 0.25
        if job := _job.get():
            job.report(text, best)
        elif sys.stderr.isatty() or is_person_in_notebook():
            self._write(text)

    def clear(self) -> None:
        if self._shown:
            self._write("")

    def _write(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
        else:
            # A display can be taken back without a trace. Printed text would stay in the notebook.
            from IPython.display import display

            bundle = {"text/plain": text} if text else {}
            display(bundle, raw=True, display_id=f"progress-{id(self)}", update=bool(self._shown))
        self._shown = text


# --- Memory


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


# --- The recursion limit

DEEP = 17_500  # one call for each square of the largest board, and Python's usual 1,000 to spare
_SHALLOW = 300  # This many calls fit under the usual limit.
_set_limit = sys.setrecursionlimit
_usual_limit = sys.getrecursionlimit()
_limit_users: set[object] = set()


@contextmanager
def _borrowed_limit() -> Iterator[None]:
    """The limit is the user's own, or DEEP. It goes back only when no one is using it.

    Lowering it under a thread that is deeper already can take Python down.
    """
    global _usual_limit
    token = object()
    try:
        with _bookkeeping:
            if not _limit_users or sys.getrecursionlimit() != DEEP:
                _usual_limit = sys.getrecursionlimit()
            _limit_users.add(token)
        yield
    finally:
        with _bookkeeping:
            _limit_users.discard(token)
            if not _limit_users and sys.getrecursionlimit() == DEEP:
                _set_limit(_usual_limit)


def _make_room(calls: int) -> None:
    if calls > sys.getrecursionlimit() < DEEP:
        _set_limit(DEEP)


@contextmanager
def deep_recursion(squares: int) -> Iterator[None]:
    """Make room for one call a square. From Python 3.11 on, plain calls use no C stack."""
    if squares <= _SHALLOW:
        yield
    elif _guest.get():  # Its host has borrowed the limit, and will give it back.
        _make_room(DEEP)
        yield
    else:
        with _borrowed_limit():
            _make_room(DEEP)
            yield


# --- Guests

_GUEST_STACK = 64 * 2**20  # bytes: enough for DEEP calls that each pass through C


class Stop(BaseException):
    """Ends a guest. It is no Exception, so a learner's `except Exception` lets it through."""


class _StopAgain(Stop):
    """For a guest that catches everything: its handler's first line raises one more Stop."""

    def __init__(self) -> None:
        def refuse(*_: Any) -> NoReturn:
            raise Stop

        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_globals is not globals():
            frame.f_trace, frame = refuse, frame.f_back
        set_trace(lambda *_: None)


class _StopForGood(Stop):
    """For a guest that catches that too: it is put to sleep while it makes this exception."""

    def __init__(self) -> None:
        if _guest.get() and sys._getframe(1).f_globals is not globals():
            threading.Event().wait()


class Guest:
    """One call of someone else's code. `console` is its stdin, stdout and stderr.

    With no `namespace` it is the kit's own code, which needs to be ended but not to be kept apart.
    """

    def __init__(self, console: io.TextIOBase, namespace: dict[str, Any] | None) -> None:
        self.console, self.namespace = console, namespace
        self.result: Any = None
        self.error: BaseException | None = None
        self.reason: str | None = None  # why it has to end
        self.tidying: list[Callable[[], None]] = []  # for its host to do afterwards
        self._is_calling = False
        self._aiming = threading.Lock()

    def run(
        self, call: Callable[[], Any], watch: Callable[[], str | None], describe: Callable[[], str]
    ) -> None:
        """Make the call, until it is over or `watch` gives a reason to end it."""
        over = threading.Event()

        def host() -> None:  # It has a thread too, so that Ctrl-C cannot cut its tidying short.
            try:
                with foreground(), _borrowed_limit(), _kept_apart(self.namespace):
                    self._host(call, watch)
                    while self.tidying:
                        self.tidying.pop()()
            except Exception as error:  # The system has no thread to spare, for example.
                failures.append(error)
            finally:
                over.set()

        failures: list[Exception] = []
        with Progress() as progress:
            try:
                _start(host)
                while not over.wait(0.1):
                    progress.show(describe())
            except BaseException:
                self.reason = "It was interrupted."
                over.wait(5)
                raise
        if failures:
            raise failures[0]

    def _host(self, call: Callable[[], Any], watch: Callable[[], str | None]) -> None:
        thread = _start(lambda: self._call(call), _GUEST_STACK)
        stops = iter([Stop] * 10 + [_StopAgain] * 20 + [_StopForGood] * 5)
        while thread.is_alive():
            thread.join(0.01)
            if thread.is_alive() and (reason := self.reason or watch()):
                self.reason = self.reason or reason
                if not (stop := next(stops, None)):
                    return  # It is asleep, or in one long call that we cannot break into.
                with self._aiming:
                    if self._is_calling:
                        _raise_in(thread.ident or 0, stop)

    def _call(self, call: Callable[[], Any]) -> None:
        _guest.set(self)
        try:
            try:
                self._is_calling = True
                self.result = call()
            finally:
                self._is_calling = False
                with self._aiming:  # A Stop that is on its way lands here, and no later.
                    set_trace(None)
        except Stop:
            pass
        except BaseException as error:
            self.error = error


def _raise_in(thread: int, stop: type[Stop]) -> None:
    send = ctypes.pythonapi.PyThreadState_SetAsyncExc
    send(ctypes.c_ulong(thread), ctypes.py_object(stop))
    # Until some thread has taken such an exception, Python 3.11 spins at each traced call.
    # The guest may be asleep, so take one here too.
    with suppress(Stop):
        send(ctypes.c_ulong(threading.get_ident()), ctypes.py_object(Stop))
        time.sleep(0)


def stop_guest(reason: str) -> NoReturn:
    """End the guest that is running, even if it catches the first Stop."""
    if guest := _guest.get():
        guest.reason = guest.reason or reason
    raise Stop(reason)


def guests_console() -> io.TextIOBase | None:
    guest = _guest.get()
    return guest.console if guest else None


def become_main(module: ModuleType, argv: list[str], folder: Path | None) -> None:
    """Until the running guest ends, it is the main program, and can import its neighbours."""
    guest = _guest.get()
    assert guest
    usual, imported = (sys.modules["__main__"], sys.argv, sys.path[:]), {*sys.modules}

    def step_down() -> None:
        sys.modules["__main__"], sys.argv, sys.path[:] = usual
        for name in sys.modules.keys() - imported:  # The next run must import these afresh.
            if Path(getattr(sys.modules[name], "__file__", None) or "/").parent == folder:
                del sys.modules[name]

    guest.tidying.append(step_down)
    sys.modules["__main__"], sys.argv = module, argv
    sys.path[:0] = [str(folder)] if folder else []


def set_trace(tracer: Any) -> None:
    """For the running guest. A debugger prints a warning at this, which is not the guest's."""
    guest = _guest.get()
    assert guest
    console, guest.console = guest.console, io.StringIO()
    try:
        sys.settrace(tracer)
    finally:
        guest.console = console


class _Switch:
    """Stands in for a stream or a function: guests get one thing, and all others the usual one."""

    def __init__(self, usual: Any, for_guest: Callable[[Guest], Any]) -> None:
        object.__setattr__(self, "choices", (usual, for_guest))

    def __getattribute__(self, name: str) -> Any:
        return getattr(_chosen(self), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(_chosen(self), name, value)

    def __call__(self, *args: Any, **options: Any) -> Any:
        return _chosen(self)(*args, **options)

    def __iter__(self) -> Any:
        return iter(_chosen(self))


def _chosen(switch: _Switch) -> Any:
    usual, for_guest = object.__getattribute__(switch, "choices")
    guest = _guest.get()
    return for_guest(guest) if guest else usual


def _input(prompt: object = "") -> str:
    print(prompt, end="")
    if line := sys.stdin.readline():
        return line.removesuffix("\n")
    raise EOFError("input() cannot be answered here, so take the value as an argument")


_FOR_GUESTS: list[tuple[Any, str, Callable[[Guest], Any]]] = [
    *((sys, name, lambda guest: guest.console) for name in ("stdin", "stdout", "stderr")),
    (builtins, "input", lambda _: _input),  # A notebook's own `input` would ask the person.
    (sys, "setrecursionlimit", lambda _: _make_room),
    (sys, "unraisablehook", lambda _: id),  # A Stop can land in a generator that is cleared away.
]
# They are kept, because Python 3.11 crashes if sys.stdout is freed while another thread prints.
_switches: dict[tuple[str, int], _Switch] = {}
_hosts: set[object] = set()
_replaced: list[tuple[Any, str, Any]] = []


@contextmanager
def _kept_apart(namespace: dict[str, Any] | None) -> Iterator[None]:
    """Put the switches in for the first guest, and take them out after the last."""
    if namespace is None:
        yield
        return
    token, folder, limit = object(), _folder(), sys.getrecursionlimit()
    # In a notebook, exit() would shut the kernel down.
    safer: dict[str, Any] = {
        name: _Switch(value, lambda _: sys.exit)
        for name in ("exit", "quit")
        if type(value := namespace.get(name)).__name__.endswith("ExitAutocall")
    }
    if namespace.get("setrecursionlimit") is _set_limit:
        safer["setrecursionlimit"] = _Switch(_set_limit, lambda _: _make_room)
    own = {name: namespace[name] for name in safer}
    with _bookkeeping:
        if not _hosts:
            _replaced[:] = [(owner, name, getattr(owner, name)) for owner, name, _ in _FOR_GUESTS]
            for owner, name, for_guest in _FOR_GUESTS:
                usual = getattr(owner, name)
                switch = _switches.setdefault((name, id(usual)), _Switch(usual, for_guest))
                setattr(owner, name, switch)
        _hosts.add(token)
        if limit > DEEP:
            _set_limit(DEEP)
    namespace.update(safer)
    try:
        yield
    finally:
        namespace.update(own)
        if _folder() != folder:
            with suppress(OSError):
                os.chdir(folder)
        with _bookkeeping:
            _hosts.remove(token)
            for owner, name, usual in () if _hosts else _replaced:
                setattr(owner, name, usual)
            if sys.getrecursionlimit() != min(limit, DEEP):
                _set_limit(DEEP)  # From here it goes back to the user's own.


def _folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # It has been deleted.
        return ""
