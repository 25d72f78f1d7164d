"""Logs on standard error: a JSON object a line, or plain words on a terminal."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message"}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        when = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        heading = {"time": when, "level": record.levelname.lower(), "event": record.getMessage()}
        return json.dumps(heading | _details(record), default=str)


class Words(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        details = "".join(f"  {name}={value}" for name, value in _details(record).items())
        return f"{self.formatTime(record, '%H:%M:%S')} {record.getMessage()}{details}"


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Words() if sys.stderr.isatty() else JsonLines())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    # It would log every request, and every stranger who sends half of one.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)


def _details(record: logging.LogRecord) -> dict[str, object]:
    details = {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
    if record.exc_info and record.exc_info[1]:
        details["trace"] = _trace(record.exc_info[1])
    return details


def _trace(error: BaseException) -> list[str]:
    """Where it was raised, and not what it said: a message can quote a key or a whisper."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    earlier = _trace(error.__cause__) if error.__cause__ else []
    return [*earlier, *places, type(error).__name__]
