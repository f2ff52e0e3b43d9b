"""A proxy on loopback that holds every byte back for a while, as a distant server would."""

import queue
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


def _pass_on(source, target, delay):
    """Reading never waits for writing, so the link is slow but not narrow."""
    in_flight = queue.SimpleQueue()

    def deliver():
        with suppress(OSError):
            for due, data in iter(in_flight.get, None):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    writer = threading.Thread(target=deliver, daemon=True)
    writer.start()
    with suppress(OSError):
        while data := source.recv(1 << 20):
            in_flight.put((time.monotonic() + delay, data))
    in_flight.put(None)
    writer.join()


@contextmanager
def delayed(address, delay):
    """Yields another address for a server on loopback. `delay` is the seconds in each direction."""

    class Link(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as server:
                up = threading.Thread(
                    target=_pass_on, args=[self.request, server, delay], daemon=True
                )
                up.start()
                _pass_on(server, self.request, delay)
                up.join()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Link) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}"
        proxy.shutdown()
