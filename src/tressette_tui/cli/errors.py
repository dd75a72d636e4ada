"""How a command fails: one line and an exit status, never a traceback."""


class CommandError(Exception):
    """A fault in the input or the surroundings."""

    status = 1


class UsageError(CommandError):
    """A wrong call."""

    status = 2
