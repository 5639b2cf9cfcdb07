"""certify bounds."""

from certify.cli.report import Report


def bounds() -> Report:
    """Sample sizes and mistake bounds."""
    raise NotImplementedError
