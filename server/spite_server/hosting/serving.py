"""Running the server: its port, its Redis and its workers, started in that order and stopped in reverse."""

import logging
import logging.config
import math
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.supervisors import Multiprocess

from ..api.app import create_app
from ..api.limits import Limits
from ..api.sockets.websocket import WebSocket
from ..node import Node
from ..runtime import metrics
from ..runtime.children import spawning_deaf_to_ctrl_c
from ..runtime.clock import Clock
from ..upgrade.opening import open_stores
from .connections import HttpConnection, raise_open_files
from .listening import listen, local_origin, network_origin
from .logs import log_config
from .private_redis import private_redis
from .settings import Settings
from .sizing import cores_allowed, cpu_workers, memory_allowed


def run_server(host: str, settings: Settings, clock: Clock) -> None:
    logs = log_config(settings.log_format or ("text" if sys.stderr.isatty() else "json"))
    logging.config.dictConfig(logs)
    interrupted = False

    def interrupt() -> None:
        nonlocal interrupted
        interrupted = True  # Python drops the exception if it lands in a finalizer
        raise KeyboardInterrupt

    _on_stop(interrupt)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))

    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(listen(host, settings.port))
        stores = settings.for_node(settings.redis_url or stack.enter_context(private_redis(settings.data_dir)))
        open_stores(stores.redis, stores.database, clock)
        raise_open_files()
        memory = min(memory_allowed(), (settings.dyno_megabytes or math.inf) * 2**20)
        thinkers = cpu_workers(settings.workers, cores_allowed(), memory)
        node = partial(Node, stores._replace(cpu_workers=thinkers), clock)
        limits = Limits(settings.limits_times if settings.rate_limits else None)
        config = uvicorn.Config(
            partial(create_app, node, limits, settings.proxies, network_origin(listener), settings.metrics_token),
            factory=True,
            lifespan="on",
            workers=settings.workers,
            log_config=logs,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # it trusts by address, which a host's router does not keep; see `Forwarding`
            http=HttpConnection,
            ws=WebSocket,
            # Longer than a proxy keeps an idle connection, or it may send a request just as this end closes.
            timeout_keep_alive=130 if settings.proxies else 5,
            timeout_worker_healthcheck=15,  # on a busy machine, the default kills each worker before it has started
            timeout_graceful_shutdown=1,  # a peer that never reads would otherwise hold up the stop for good
        )
        serve = _one_worker(config, listener) if settings.workers == 1 else _several_workers(config, listener)
        if not interrupted:
            _announce(listener, settings)
            serve()


def _on_stop(handler: Callable[[], None]) -> None:
    for sign in (signal.SIGINT, signal.SIGTERM):
        signal.signal(sign, lambda *_: handler())


def _announce(listener: socket.socket, settings: Settings) -> None:
    print(f"Spite and Malice is ready: open {local_origin(listener)}")
    if on_network := network_origin(listener):
        print(f"On a phone on the same network: {on_network}")
    if not settings.redis_url:
        print(f"Games are kept in {settings.data_dir}")
    print("Press Ctrl-C to stop.", flush=True)


def _one_worker(config: uvicorn.Config, listener: socket.socket) -> Callable[[], None]:
    """Gives what runs it. From now on a signal raises nothing, and only asks it to stop."""
    server = uvicorn.Server(config)
    # uvicorn listens only while it runs, and then raises the signal again, which must not skip stopping Redis.
    _on_stop(lambda: setattr(server, "should_exit", True))
    return partial(server.run, [listener])


def _several_workers(config: uvicorn.Config, listener: socket.socket) -> Callable[[], None]:
    """The same, but a supervisor takes the signals over by itself."""
    supervisor = Multiprocess(config, sockets=[listener])

    def run() -> None:
        # A signal that this thread blocks needs another thread to land on.
        threading.Thread(target=threading.Event().wait, daemon=True).start()
        with TemporaryDirectory(prefix="spite-metrics-") as folder, spawning_deaf_to_ctrl_c():
            os.environ[metrics.SHARED_FOLDER] = folder
            supervisor.run()

    return run
