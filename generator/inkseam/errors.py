"""The one error that users see."""


class InkseamError(Exception):
    """The input allows no result. The message is one line that names the cause and the remedy."""
