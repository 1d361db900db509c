"""A player's mistake, as opposed to a fault of the server's."""


class Refusal(Exception):
    """Nothing changed. The code is one that docs/api.md lists; the message names the cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NoSuchGame(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such game. It may have expired.")
