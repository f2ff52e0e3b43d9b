"""What every explorer needs: errors in plain sight, slow work out of the way, a still picture."""

import base64
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from html import escape
from typing import Any, TypeVar

import ipywidgets as widgets

from chesslab.core.errors import GaveUp, InputError
from chesslab.core.limits import kernel_request, listener
from chesslab.drawing.notebook import image_html
from chesslab.widgets.controls import button, set_visible
from chesslab.widgets.picture import Clock, Picture

Result = TypeVar("Result")
FIRST_TRY = 2.0  # seconds; each "Go on" allows five times more
_AT_ONCE = 0.25  # seconds that a quick search may hold the kernel
_HAND_AT_REST = 0.2  # seconds without a move before a slow search begins
_lock = threading.RLock()  # While a control is being answered, the searches wait.
_by_cell: dict[str, tuple[str, list["Panel"]]] = {}


class _Cancelled(Exception):
    pass


class Panel(widgets.VBox):
    def __init__(self) -> None:
        super().__init__()
        self.add_class("chesslab")
        self.status = widgets.HTML().add_class("chesslab-status")
        self.go_on = button("Go on", "Search for longer")
        self.clock = Clock(self.guarded(self.tick))
        self.message = ""
        self._resume: Callable[[], None] = lambda: None
        self._job = threading.Event()  # set when the search that it stands for is cancelled
        self._thread: threading.Thread | None = None
        self._is_answering = False
        set_visible(self.go_on, False)
        self.on(self.go_on, lambda: self._resume())

    def lay_out(self, first_answer: Callable[[], None], *children: widgets.Widget) -> None:
        self.children = [*children, self.clock]
        self.guarded(first_answer)()
        self.wait()  # The still picture shows the answer.
        _close_earlier_run(self)

    def tick(self) -> None:
        """Show the next frame, while the clock is running."""

    def still(self) -> tuple[bytes, str]:
        """A PNG and its description, for where widgets do not run."""
        return self.picture.value, self.picture.alt

    def say(self, message: str) -> None:
        self.message = message
        self.status.value = as_text(message)

    def on(self, control: widgets.Widget, answer: Callable[[], None]) -> None:
        guarded = self.guarded(answer)
        if isinstance(control, widgets.Button):
            control.on_click(lambda _: guarded())
        else:
            control.observe(lambda _: guarded(), "value")

    def guarded(self, answer: Callable[..., None]) -> Callable[..., None]:
        """An answer may set other controls. Those changes need no answers of their own."""

        def run(*args: Any) -> None:
            with _lock:
                if not self._is_answering:
                    with self._pictures_first(), self._answering():
                        answer(*args)

        return run

    @contextmanager
    def _pictures_first(self) -> Iterator[None]:
        """The other widgets send their changes afterwards, in one message each."""
        with ExitStack() as held:
            for widget in _with_descendants(self.children):
                if not isinstance(widget, Picture | Clock):
                    held.enter_context(widget.hold_sync())
            yield

    @contextmanager
    def _answering(self) -> Iterator[None]:
        self._is_answering = True
        try:
            yield
        except Exception as error:  # Left alone it would go to a log where no one looks.
            self.clock.running = False
            is_ours = isinstance(error, InputError | GaveUp)
            self.say(str(error) if is_ours else f"Error: {type(error).__name__}: {error}")
        finally:
            self._is_answering = False

    def offer(self, resume: Callable[[], None] | None) -> None:
        """Cancel any search, and show or hide the button that goes on."""
        self._job.set()
        self._resume = resume or (lambda: None)
        set_visible(self.go_on, resume is not None)

    def search(
        self,
        work: Callable[[float], Result],
        done: Callable[[Result], None],
        meanwhile: Callable[[], None],
        gave_up: Callable[[GaveUp], None],
        is_quick: bool = False,
        patience: int = 1,
    ) -> None:
        """Call `work(seconds)` in the background, unless it is quick. A new search replaces it."""
        self.offer(None)
        if is_quick:
            with suppress(GaveUp):
                return done(work(_AT_ONCE))
        meanwhile()
        self._job = job = threading.Event()

        def listen() -> None:
            with _lock:
                if job.is_set():
                    raise _Cancelled

        def finish(outcome: Result | Exception) -> None:
            if not isinstance(outcome, Exception):
                return done(outcome)
            if not isinstance(outcome, GaveUp):
                raise outcome
            if outcome._is_timeout:
                self.offer(lambda: self.search(work, done, meanwhile, gave_up, False, 5 * patience))
            gave_up(outcome)

        def run(pause: float) -> None:
            listener.set(listen)
            outcome: Result | Exception
            try:
                job.wait(pause)
                listen()
                outcome = work(patience * FIRST_TRY)
            except Exception as error:
                outcome = error
            with _lock:
                if not job.is_set():
                    self.guarded(finish)(outcome)

        pause = _HAND_AT_REST if self._thread else 0
        self._thread = threading.Thread(target=run, args=[pause], daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Until the searches are over. One may start the next."""
        while self._thread and self._thread.is_alive():
            self._thread.join()

    def close(self) -> None:
        if hasattr(self, "_job") and self.comm:
            self._job.set()
            self.clock.running = False
            _close_all([*self.children, self.go_on])
            self.layout.close()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        picture, description = self.still()
        data = base64.b64encode(picture).decode()
        caption = "<p><i>A still picture. Run the cell in JupyterLab to get the controls.</i></p>"
        return {
            **super()._repr_mimebundle_(**kwargs),
            "text/plain": repr(self),
            "text/html": image_html(data, description) + caption,
            "image/png": data,
        }

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def as_text(text: str) -> str:
    """Text for an HTML widget, as neither markup nor mathematics."""
    return f'<span class="tex2jax_ignore mathjax_ignore">{escape(text)}</span>'


def _with_descendants(children: Any) -> Iterator[widgets.Widget]:
    for child in children:
        yield from _with_descendants(getattr(child, "children", ()))
        yield child


def _close_all(children: Any) -> None:
    for child in _with_descendants(children):
        for part in (getattr(child, "layout", None), getattr(child, "style", None), child):
            if part is not None:
                part.close()


def _close_earlier_run(panel: Panel) -> None:
    """ipywidgets keeps every widget for ever, so close those of the cell's last run."""
    request = kernel_request()
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        earlier_run, panels = _by_cell.get(cell, (run, []))
        for old in panels if earlier_run != run else ():
            old.close()
        _by_cell[cell] = run, [*panels, panel] if earlier_run == run else [panel]
