"""A player's mistake, as opposed to a fault of the server's."""

from .codes import Code


class Refusal(Exception):
    """Nothing changed. The message names the cause."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type["Refusal"], tuple[Code, str]]:
        """So that it can come back from a worker process."""
        return Refusal, (self.code, str(self))


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, "There is no such game. It may have expired.")


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, "There is no such room. Its last member may have left.")


class NoSuchEvening(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NOT_FOUND, "This room has no such evening.")
