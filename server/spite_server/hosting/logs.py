"""The log: lines of text for a terminal, and of JSON for anything else. Nothing logs a token, a seed or a request."""

import logging
from datetime import UTC, datetime
from typing import Any

import orjson

from ..runtime import metrics


def log_config(style: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"text": {"()": _Text}, "json": {"()": _Json}},
        "filters": {"faults": {"()": _Faults}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": style, "filters": ["faults"]}},
        "loggers": {"spite_server": {"level": "INFO"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
    }


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    """As given by `extra={"fields": {...}}`."""
    return getattr(record, "fields", {})


class _Text(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        fields = "".join(f" {name}={value}" for name, value in _fields(record).items())
        return f"{self.formatTime(record, '%H:%M:%S')} {record.levelname} {record.message}{fields}"


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "pid": record.process,
            **_fields(record),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return orjson.dumps(line).decode()


class _Faults(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        """Every traceback is a bug."""
        if record.exc_info:
            metrics.FAULTS.labels("bug").inc()
        return True
