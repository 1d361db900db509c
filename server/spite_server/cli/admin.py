"""`spite admin`: an operator's commands. They work on the stores themselves, whether or not a server is running."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from ..node import Node

T = TypeVar("T")


@click.group()
def admin() -> None:
    """Look after players, rooms, boards, reports and the stores. Uses the same settings as `spite serve`."""


@admin.command()
@click.argument("name")
def find(name: str) -> None:
    """List the ids of players whose name contains NAME."""
    found = _on_store(lambda node: node.accounts.find(name))
    if not found:
        raise click.ClickException(f"No player's name contains {name!r}.")
    for player in found:
        click.echo(f"{player.id}  {player.name}")


@admin.command()
@click.argument("player")
@click.argument("name")
def rename(player: str, name: str) -> None:
    """Give the player with the id PLAYER a new NAME."""
    click.echo(f"{player} is now {_on_store(lambda node: node.accounts.rename(player.strip(), name))}.")


@admin.command()
@click.argument("player")
def ban(player: str) -> None:
    """Refuse PLAYER's tokens, resign their games, hide their name, and take them out of rooms and off the boards."""
    _on_store(lambda node: node.leaving.ban(player.strip()))
    click.echo(f"{player} is banned.")


@admin.command()
@click.argument("player")
def unban(player: str) -> None:
    """Let PLAYER play again. Their board entries do not come back."""
    _on_store(lambda node: node.leaving.unban(player.strip()))
    click.echo(f"{player} may play again.")


@admin.command()
@click.argument("date")
@click.argument("player")
def strike(date: str, player: str) -> None:
    """Take PLAYER's entry off the daily board of DATE (YYYY-MM-DD or today)."""
    from ..daily.days import read_day

    _on_store(lambda node: node.daily.strike(read_day(date, node.clock()), player.strip()))
    click.echo(f"The entry of {player} is struck.")


@admin.command()
@click.argument("player")
def rooms(player: str) -> None:
    """List the ids of PLAYER's rooms."""
    found = _on_store(lambda node: node.room_reader.summaries(player.strip()))
    if not found:
        raise click.ClickException(f"No room has a member with the id {player!r}.")
    for each in found:
        click.echo(f"{each['id']}  {each['name']}")


@admin.group()
def room() -> None:
    """Look after one room. ROOM is its id, or its link."""


def _room_id(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    return text.strip().rstrip("/").rpartition("/")[2]


_ROOM = click.argument("room_id", metavar="ROOM", callback=_room_id)


@room.command()
@_ROOM
def show(room_id: str) -> None:
    """Tell ROOM's members and notes, with their ids."""
    from ..rooms.views import title_of

    room, _, panels = _on_store(lambda node: node.room_reader.record(room_id, whole=True))
    click.echo(f"{title_of(room)}{' (locked)' * room.locked}")
    for player in filter(None, map(room.players.get, room.member_ids)):
        click.echo(f"{player.id}  {player.name}{' (host)' * (player.id == room.host)}")
    for note in panels.notes if panels else ():
        click.echo(f"Note {note.id} by {note.player}: {note.text!r}")


@room.command("rename")
@_ROOM
@click.argument("name")
def rename_room(room_id: str, name: str) -> None:
    """Give ROOM a new NAME."""
    _on_store(lambda node: node.membership.rename(room_id, name))
    click.echo(f"{room_id} is renamed.")


@room.command()
@_ROOM
@click.argument("note")
def delete_note(room_id: str, note: str) -> None:
    """Delete the NOTE with that number."""
    _on_store(lambda node: node.notes.delete(room_id, note, None))
    click.echo("The note is deleted.")


@room.command()
@_ROOM
def close(room_id: str) -> None:
    """Delete ROOM, with its score and notes. Games in play go on."""
    _on_store(lambda node: node.membership.close(room_id))
    click.echo(f"{room_id} is closed.")


@admin.group(invoke_without_command=True)
@click.pass_context
def reports(context: click.Context) -> None:
    """List what players have reported, oldest first."""
    from datetime import UTC, datetime

    from ..reports.store import open_reports

    if context.invoked_subcommand:
        return
    found = _on_store(lambda node: node.database.read(open_reports))
    for each in found:
        when = datetime.fromtimestamp(each.at / 1000, UTC)
        about = "".join(f", {name} {given}" for name, given in (("game", each.game), ("room", each.room)) if given)
        # As a quoted string, so that no line break or escape in it is obeyed.
        click.echo(f"{each.id}  {when:%Y-%m-%d %H:%M} UTC, by {each.player} {each.name!r}{about}\n  {each.text!r}")
    if not found:
        click.echo("There are no open reports.")


@reports.command("close")
@click.argument("report_ids", metavar="ID...", nargs=-1, required=True)
def close_reports(report_ids: tuple[str, ...]) -> None:
    """Delete the reports that have these ids."""
    from ..reports import store

    _on_store(lambda node: node.database.write(store.close, [each.strip() for each in report_ids]))
    click.echo("Closed.")


@admin.command()
def status() -> None:
    """Tell what Redis and the database hold, and when the latest backup was made."""
    click.echo("\n".join(_on_store(lambda node: node.health.report())))


@admin.command()
def compact() -> None:
    """Do all upkeep now: what has ended moves to the database, and what has expired goes."""
    click.echo(_on_store(lambda node: node.expiry.compact()))


@admin.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write all that lasts into FILE, as it stands at one moment. Servers may go on running."""
    from contextlib import closing

    from ..database import Database
    from ..database.migrating import is_up_to_date
    from ..hosting.settings import Settings
    from ..upgrade.opening import as_one_line
    from ..upkeep.backups import back_up_by_hand

    with closing(Database(Settings.from_environment().database)) as database, as_one_line(None, database):
        if database.file and file.exists() and database.file.exists() and file.samefile(database.file):
            raise click.ClickException(f"{file} is the database itself. Name another file.")
        if not is_up_to_date(database):  # otherwise it needs no Redis, which may be what has failed
            _on_store(lambda node: node.store.ping())
        try:
            back_up_by_hand(database, file)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}") from None
    click.echo(f"The backup is in {file}. It holds names, notes and keys, so keep it private.")


@admin.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put the backup in FILE into an empty database, of either kind."""
    from contextlib import ExitStack, closing, suppress

    from ..database import Database
    from ..hosting.private_redis import existing_private_redis
    from ..hosting.settings import Settings
    from ..runtime.errors import CannotStart
    from ..upgrade import restoring
    from ..upgrade.opening import as_one_line

    settings = Settings.from_environment()
    with ExitStack() as stack:
        url = settings.redis_url
        with suppress(CannotStart):  # a new data folder has none
            url = url or stack.enter_context(existing_private_redis(settings.data_dir))
        redis, database = (
            settings.redis_at(url) if url else None,
            stack.enter_context(closing(Database(settings.database))),
        )
        with as_one_line(redis, database):
            click.echo(restoring.restore(file, database, redis, [settings.backups or settings.data_dir / "backups"]))


@admin.command()
def socket() -> None:
    """Print the Unix socket of the running private Redis, for redis-cli -s."""
    from ..hosting.private_redis import running_socket
    from ..hosting.settings import Settings

    folder = Settings.from_environment().data_dir
    if not (path := running_socket(folder)):
        raise click.ClickException(f"No private Redis is running on {folder}.")
    click.echo(path)


def _on_store(work: "Callable[[Node], Awaitable[T]]") -> T:
    import asyncio
    import logging
    from contextlib import ExitStack

    from ..hosting.private_redis import existing_private_redis
    from ..hosting.settings import Settings
    from ..node import Node
    from ..protocol.faults import Corrupt, Unavailable
    from ..protocol.refusal import Refusal
    from ..runtime.clock import wall_clock
    from ..upgrade.opening import open_stores

    async def run(node: Node) -> T:
        try:
            return await work(node)
        finally:
            await node.close()

    settings = Settings.from_environment()
    with ExitStack() as stack:
        stores = settings.for_node(settings.redis_url or stack.enter_context(existing_private_redis(settings.data_dir)))
        logging.basicConfig(format="%(message)s")
        logging.getLogger("spite_server.upgrade").setLevel(logging.INFO)
        open_stores(stores.redis, stores.database, wall_clock)
        try:
            return asyncio.run(run(Node(stores, wall_clock)))
        except (Refusal, Unavailable, Corrupt) as error:
            raise click.ClickException(str(error)) from None
