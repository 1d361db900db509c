"""What the store can fail with. Nothing of the Redis client's gets past this layer."""

from click import ClickException


class CannotStart(ClickException):
    """The message tells the operator what is wrong and what to do. A command shows it as one line."""


class Unavailable(Exception):
    """Redis did not answer, or cannot store anything now. The call may or may not have taken effect."""


class Corrupt(Exception):
    """Something stored cannot be read."""
