"""Running the server: its port, its Redis and its workers, started in that order and stopped in reverse."""

import logging
import logging.config
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from .api.messages import LARGEST
from .app import create_app
from .children import spawning_deaf_to_ctrl_c
from .clock import Clock
from .listening import listen, local_origin, network_origin
from .settings import Settings
from .store.opening import check_store
from .store.private import private_redis


class _ClientsFaults(logging.Filter):
    """uvicorn logs a traceback for a frame that is not UTF-8, which anyone could fill the log with."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], UnicodeDecodeError))


_LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "filters": {"clients_faults": {"()": _ClientsFaults}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {"uvicorn.error": {"filters": ["clients_faults"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}


def run_server(host: str, port: int | None, workers: int, clock: Clock) -> None:
    logging.config.dictConfig(_LOGGING)
    settings = Settings.from_environment()
    # uvicorn raises the signal again once it has stopped, and the default action would skip stopping Redis.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))

    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(listen(host, settings.port if port is None else port))
        redis_url = settings.redis_url or stack.enter_context(private_redis(settings.data_dir))
        check_store(redis_url)

        on_network = network_origin(listener)
        config = uvicorn.Config(
            partial(create_app, redis_url, clock, on_network),
            factory=True,
            lifespan="on",
            workers=workers,
            log_config=_LOGGING,
            access_log=False,
            server_header=False,
            ws_max_size=LARGEST,
            ws_per_message_deflate=False,  # it doubles a move's cost and a socket's memory, and patches are small
            timeout_graceful_shutdown=1,  # a peer that never reads would otherwise hold up the stop for good
        )
        print(f"Spite and Malice is ready: open {local_origin(listener)}")
        if on_network:
            print(f"On a phone on the same network: {on_network}")
        if not settings.redis_url:
            print(f"Games are kept in {settings.data_dir}")
        print("Press Ctrl-C to stop.", flush=True)

        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            # A signal that this thread blocks needs another thread to land on.
            threading.Thread(target=threading.Event().wait, daemon=True).start()
            with spawning_deaf_to_ctrl_c():
                Multiprocess(config, sockets=[listener]).run()
