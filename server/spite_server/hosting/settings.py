"""What the environment can set. docs/hosting/README.md describes each."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL

from ..database.engines import file_of, file_url, read_url
from ..node import NodeSettings
from ..pushes.services import ORIGIN
from ..runtime.clock import DAY
from ..runtime.errors import CannotStart
from ..store.address import RedisAddress


def _hosts(text: str | list[str]) -> list[tuple[str, int]]:
    entries = [entry.rpartition(":") for entry in str(text or "").replace(",", " ").split()]
    if not all(host and port.isdecimal() and int(port) < 2**16 for host, _, port in entries):
        raise ValueError("write host:port, with commas between")
    return [(host.strip("[]"), int(port)) for host, _, port in entries]


def _origins(text: str | list[str]) -> list[str]:
    origins = [entry.rstrip("/") for entry in str(text or "").lower().replace(",", " ").split()]
    if not all(re.fullmatch(ORIGIN, origin) for origin in origins):
        raise ValueError("write origins such as https://push.example.org, with commas between")
    return origins


def _contact(text: str) -> str:
    """As a link."""
    address = re.sub(r"(?i)^mailto:", "", text)
    if re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", address):
        return f"mailto:{address}"
    if not re.fullmatch(r"(?i)https?://[\w.-]+(:\d+)?(/[^\s<>\"]*)?", text):
        raise ValueError("write an email address, or an address such as https://example.org/contact")
    return text


_Word = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SPITE_", env_ignore_empty=True, str_strip_whitespace=True)

    port: int = Field(default=8000, ge=0, le=65535, validation_alias="PORT")
    workers: int = Field(default=1, ge=1, le=256, validation_alias="WEB_CONCURRENCY")
    proxies: int = Field(default=0, ge=0, le=9)
    rate_limits: Annotated[bool, _Word] = True
    limits_times: float = Field(default=1, ge=0.01, le=1000)
    game_days: int | None = Field(default=None, ge=2, le=36_500)
    push_services: Annotated[list[str], NoDecode, BeforeValidator(_origins)] = []
    contact: Annotated[str, AfterValidator(_contact)] | None = None
    metrics_token: str | None = Field(default=None, repr=False)
    log_format: Annotated[Literal["text", "json"] | None, _Word] = None

    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = user_data_path("spite-and-malice")
    backup_dir: Annotated[Path, AfterValidator(Path.expanduser)] | None = None
    database_url: Annotated[URL, NoDecode, PlainValidator(lambda text: read_url(text.strip()))] | None = Field(
        default=None, validation_alias="DATABASE_URL", repr=False
    )
    redis_url: str | None = Field(default=None, validation_alias="REDIS_URL", repr=False)
    redis_verify_tls: Annotated[bool, _Word] = True
    redis_durable: Annotated[bool, _Word] = True
    redis_replicas: int | None = Field(default=None, ge=0, le=9)
    sentinels: Annotated[list[tuple[str, int]], NoDecode, BeforeValidator(_hosts)] = []
    sentinel_password: str | None = Field(default=None, repr=False)

    dyno: str | None = Field(default=None, validation_alias="DYNO")
    """Set by Heroku and hosts like it."""
    dyno_megabytes: int | None = Field(default=None, validation_alias="MEMORY_AVAILABLE")

    @property
    def database(self) -> URL:
        return self.database_url or file_url(self.data_dir / "spite.sqlite")

    @property
    def backups(self) -> Path | None:
        return self.backup_dir or (self.data_dir / "backups" if file_of(self.database) else None)

    @classmethod
    def from_environment(cls) -> Self:
        try:
            settings = cls()
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0])
            variable = name if name.isupper() else f"SPITE_{name.upper()}"
            raise CannotStart(f"{variable} is not valid: {fault['msg'].removeprefix('Value error, ')}") from None
        if not settings.redis_url and (settings.sentinels or settings.redis_replicas):
            raise CannotStart("SPITE_SENTINELS and SPITE_REDIS_REPLICAS need a REDIS_URL, such as redis://mymaster")
        if not settings.redis_url and settings.dyno:
            raise CannotStart(
                "This host wipes its disk (DYNO is set), so games cannot be kept there. Set REDIS_URL and DATABASE_URL."
            )
        if settings.redis_url and not settings.database_url:
            raise CannotStart(
                "REDIS_URL is set, so DATABASE_URL is needed too: scores are kept in a database. "
                "Set it to postgres://USER:PASSWORD@HOST/NAME, or on one machine to sqlite:///PATH."
            )
        if settings.dyno and file_of(settings.database):
            raise CannotStart(
                "This host wipes its disk (DYNO is set), so SQLite would lose every score. Use PostgreSQL."
            )
        return settings

    def for_node(self, redis_url: str) -> NodeSettings:
        kept = self.game_days and self.game_days * DAY
        return NodeSettings(
            self.redis_at(redis_url),
            self.database,
            kept,
            self.backups,
            push_services=self.push_services,
            contact=self.contact,
        )

    def redis_at(self, url: str) -> RedisAddress:
        replicas = int(bool(self.sentinels)) if self.redis_replicas is None else self.redis_replicas
        return RedisAddress(
            url, self.redis_verify_tls, tuple(self.sentinels), self.sentinel_password, replicas, self.redis_durable
        )
