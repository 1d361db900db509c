"""What the environment can set."""

from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from .store.errors import CannotStart


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SPITE_", env_ignore_empty=True, str_strip_whitespace=True)

    port: int = Field(default=8000, ge=0, le=65535, validation_alias="PORT")
    redis_url: str | None = Field(default=None, validation_alias="REDIS_URL")
    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = user_data_path("spite-and-malice")

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0])
            variable = name if name.isupper() else f"SPITE_{name.upper()}"
            raise CannotStart(f"{variable} is not valid: {fault['msg']}") from None
