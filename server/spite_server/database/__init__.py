"""The SQL database, which holds all that lasts. Each package declares its own tables, in its `store` module."""

from sqlalchemy import Connection

from .pool import Database

__all__ = ["Connection", "Database"]
