"""A figure counts only if the work behind it was really done."""


class WorkNotDone(Exception):
    pass


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise WorkNotDone(otherwise)


def require_equal(what: str, found: object, expected: object) -> None:
    require(found == expected, f"{what}: expected {expected!r}, found {found!r}")
