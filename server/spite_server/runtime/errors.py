"""What stops a command before it has begun."""

from click import ClickException


class CannotStart(ClickException):
    """The message tells the operator what is wrong and what to do. A command shows it as one line."""
