"""`spite serve`."""

import click

from ..clock import Clock, wall_clock


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices in.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: PORT, else 8000.")
@click.option("--workers", type=click.IntRange(1, 256), default=1, show_default=True, help="Processes to serve with.")
@click.pass_obj
def serve(clock: Clock | None, host: str, port: int | None, workers: int) -> None:
    """Serve the page, the API and the sockets.

    Games are kept in the Redis at REDIS_URL. Without it, the server runs its own, with its data in SPITE_DATA_DIR.
    """
    from ..serving import run_server
    from ..store.errors import CannotStart

    try:
        run_server(host.strip(), port, workers, clock or wall_clock)
    except CannotStart as error:
        raise click.ClickException(str(error)) from None
