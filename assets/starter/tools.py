"""Each function here is a tool, unless its name begins with an underscore.

A model sees only a tool's name, its docstring and its parameters.
"""

import math

SQUARE_METRES_PER_CAN = 10


def wall_area(length: float, width: float, height: float) -> float:
    """Returns the area of a room's four walls, in square metres.

    Args:
        length: In metres.
        width: In metres.
        height: In metres.
    """
    return round(2 * (length + width) * height, 2)


def cans_needed(area: float, coats: int = 1) -> int:
    """Returns how many whole cans of paint an area needs.

    Args:
        area: In square metres.
        coats: How many times it is painted.
    """
    if coats < 1:
        # The model reads this, and can try again.
        raise ValueError("coats must be at least 1.")
    return math.ceil(area * coats / SQUARE_METRES_PER_CAN)


def _right_answer(length: float, width: float, height: float, coats: int = 1) -> int:
    """The room to paint."""
    return cans_needed(wall_area(length, width, height), coats)
