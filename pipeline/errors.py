"""The errors that epmill raises. Each message names the file, the cause and the remedy."""


class EpmillError(Exception):
    """A job could not be done. Nothing was changed."""


class InputError(EpmillError):
    """An input is missing, damaged or of the wrong kind."""


class OutputError(EpmillError):
    """An output is in the way, or could not be written."""


class SettingsError(EpmillError, ValueError):
    """A setting is out of range, or two do not go together."""
