"""`spite bot`."""

from pathlib import Path

import click


@click.command(context_settings={"show_default": True})
@click.argument("url")
@click.argument("agent", default="hard")
@click.option("--name", help="What everyone sees, beside the mark of a bot.", show_default="the level's, or Bot")
@click.option("--rules", default="{}", metavar="JSON", help="House rules, for an invitation that the bot makes.")
@click.option("--token-file", type=click.Path(dir_okay=False, path_type=Path), help="Keeps one identity across runs.")
@click.option("--timeout", type=click.IntRange(1, 86_400), default=30, help="Seconds that a command has for a move.")
def bot(url: str, agent: str, name: str | None, rules: str, token_file: Path | None, timeout: int) -> None:
    """Seat AGENT at a server for one game.

    URL is an invitation to join, or a server at which to make one. AGENT is a CPU level, or a command that speaks the
    protocol of `spite agent`:

    \b
        spite bot http://127.0.0.1:8000 "python3 my_bot.py"
    """
    from contextlib import ExitStack, closing

    from spite_engine import LEVELS

    from .agent_process import AgentFailed, AgentProcess
    from .remote import RemoteGame, RemoteServer, ServerFailed, read_link

    level = LEVELS.get(agent.strip().lower())
    try:
        with ExitStack() as stack:
            origin, game_id = read_link(url)
            player = level or stack.enter_context(closing(AgentProcess(agent, timeout)))
            server = RemoteServer(origin)
            server.sign_in(name or (f"{level.name.title()} bot" if level else "Bot"), token_file)
            if game_id:
                server.join(game_id)
            else:
                game_id = server.invite(rules)
                click.echo(f"Waiting for an opponent at {origin}/g/{game_id}")
            click.echo(RemoteGame(server, game_id, agent, player.choose).play())
    except (AgentFailed, ServerFailed) as error:
        raise click.ClickException(str(error)) from None
