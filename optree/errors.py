"""The one error that bad input raises."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and the place."""
