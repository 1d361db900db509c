"""The `spite` command. Each subcommand imports what it needs when it runs, so that an agent starts quickly."""

import click

from .admin import admin
from .agent import agent
from .arena import arena
from .bot import bot
from .puzzles import puzzles
from .serve import serve
from .train import train
from .verify import verify


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spite-and-malice")
def main() -> None:
    """Spite and Malice: serve it, play it with programs, and check its records."""


main.add_command(admin)
main.add_command(agent)
main.add_command(arena)
main.add_command(bot)
main.add_command(puzzles)
main.add_command(serve)
main.add_command(train)
main.add_command(verify)
