"""Faults of the server's or its store's, as opposed to a client's mistakes."""


class Unavailable(Exception):
    """A store did not answer, or cannot store anything now. The call may or may not have taken effect."""


class DatabaseDown(Unavailable):
    """It is the database, so games in play go on."""


class TooNew(Unavailable):
    """A later release stored this. It is sound, and another node may know it, so nothing here may change it."""


class Corrupt(Exception):
    """Something stored cannot be read."""
