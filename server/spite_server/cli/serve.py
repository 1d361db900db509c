"""`spite serve`."""

import click

from ..runtime.clock import Clock, wall_clock


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices in.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: PORT, else 8000.")
@click.option("--workers", type=click.IntRange(1, 256), help="Processes. Default: WEB_CONCURRENCY, else 1.")
@click.option("--proxies", type=click.IntRange(0, 9), help="How many stand in front. Default: SPITE_PROXIES, else 0.")
@click.pass_obj
def serve(clock: Clock | None, /, host: str, **options: int | None) -> None:
    """Serve the page, the API and the sockets.

    Games in play are kept in the Redis at REDIS_URL, and all that lasts in the database at DATABASE_URL. Without them,
    the server keeps both in SPITE_DATA_DIR.
    """
    from ..hosting.serving import run_server
    from ..hosting.settings import Settings

    given = {name: value for name, value in options.items() if value is not None}
    run_server(host.strip(), Settings.from_environment().model_copy(update=given), clock or wall_clock)
