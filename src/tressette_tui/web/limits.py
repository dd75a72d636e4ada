"""What one server allows. docs/web.md states the same figures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    visitors: int = 30
    stored_visitors: int = 1000
    idle_seconds: float = 30 * 60
    message_bytes: int = 1024
    events_per_second: int = 200
    event_burst: int = 1000
    columns: int = 400
    rows: int = 150
