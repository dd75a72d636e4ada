"""The server's log: a line for each fault, and never a flood."""

import logging
import sys
import traceback

from aiohttp.http import HttpProcessingError

from tressette_tui.web.limits import Allowance

_BURST, _LINES_A_SECOND = 20, 1 / 60
_LONGEST = 300

log = logging.getLogger("tressette")
# A server inside a terminal's game must not write over the table.
log.addHandler(logging.NullHandler())
# A phone that tries https first, or hangs up, is no fault of the server's.
_NOT_OURS = HttpProcessingError, ConnectionError
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _NOT_OURS)))


class BriefLog(logging.Handler):
    """Writes one line a record to standard error, and counts those that come too fast."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._allowance, self._left_out = Allowance(_BURST, _LINES_A_SECOND), 0

    def emit(self, record: logging.LogRecord) -> None:
        if not self._allowance.spend():
            self._left_out += 1
            return
        line = record.getMessage()
        if record.exc_info and (error := record.exc_info[1]):
            line += f": {error!r}"
            for frame in traceback.extract_tb(error.__traceback__)[-1:]:
                line += f" in {frame.name}, line {frame.lineno}"
        line = "".join(char if char.isprintable() else " " for char in line[:_LONGEST])
        if self._left_out:
            line += f" ({self._left_out} earlier lines were left out)"
        self._left_out = 0
        print(f"tressette: {line}", file=sys.stderr, flush=True)
