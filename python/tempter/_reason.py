"""Why a case is NO."""

from enum import Enum


class Reason(str, Enum):
    """Why there is no path of t steps. A verdict gives the first that applies."""

    __module__ = "tempter"

    UNREACHABLE = "unreachable"
    """Walls separate S from D."""
    PARITY = "parity"
    """Every path has the other parity."""
    TOO_SOON = "too_soon"
    """The shortest path is longer than t."""
    TOO_FEW_CELLS = "too_few_cells"
    """Too few cells lie on any path from S to D."""
    COLOUR_SHORTAGE = "colour_shortage"
    """Steps alternate checkerboard colours, and one colour runs out."""
    UNMET_RULE = "unmet_rule"
    """One of the maze's rules can be seen to be out of reach."""
    NO_SUCH_LENGTH = "no_such_length"
    """None of those, yet proved impossible."""

    def __new__(cls, value: str) -> "Reason":
        # Spelled out so that type checkers see the enum's signature, not str's.
        member = str.__new__(cls, value)
        member._value_ = value
        return member

    def __str__(self) -> str:
        return str.__str__(self)
