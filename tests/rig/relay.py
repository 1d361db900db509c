"""A TCP link on loopback that can be cut, delayed or silenced."""

import socket
import threading
import time
from contextlib import suppress


class Link:
    """One connection through a relay."""

    def __init__(self, near, far):
        self.ends = near, far
        self.silent = False
        self.sent = b""
        """The start of what the client has sent."""
        self.answered = 0
        """How many bytes the server has."""

    def cut(self):
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Relay:
    def __init__(self, port, idle_limit=None):
        self._target = port
        self._idle_limit = idle_limit
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.links = set()
        self.delay = 0
        self.held = None
        """A request with these bytes in it waits, until this is None again."""
        self.silent = False
        """New connections, too, are accepted and then hear nothing, ever."""
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        for link in list(self.links):
            link.cut()

    def silence(self):
        self.silent = True
        for link in list(self.links):
            link.silent = True

    def close(self):
        self.held = None
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=[self._listener.accept()[0]], daemon=True).start()

    def _serve(self, near):
        with near, suppress(OSError), socket.create_connection(("127.0.0.1", self._target)) as far:
            link = Link(near, far)
            link.silent = self.silent
            self.links.add(link)
            for end in link.ends:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            far.settimeout(self._idle_limit)
            back = threading.Thread(target=self._pump, args=[link, far, near], daemon=True)
            back.start()
            self._pump(link, near, far)
            back.join()
            self.links.discard(link)

    def _pump(self, link, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source is link.ends[1]:
                    link.answered += len(data)
                elif len(link.sent) < 1000:
                    link.sent += data
                while source is link.ends[0] and self.held and self.held in data:
                    time.sleep(0.01)
                if self.delay:
                    time.sleep(self.delay)
                if not link.silent:
                    sink.sendall(data)
        # On a silent link the server's leaving goes unheard too.
        if not link.silent or source is link.ends[0]:
            link.cut()
