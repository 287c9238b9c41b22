"""A tool whose results look like those of the benchmarks' traces: random words and numbers."""

from pathlib import Path

WORDS = Path("data/words.txt").read_text().split()


def read_shelf(shelf_number: int, length: int) -> str:
    """Lists what is on a shelf.

    Args:
        shelf_number: From 1.
        length: How many characters of the list to return.
    """
    text = ""
    state = shelf_number
    while len(text) < length:
        # Knuth's linear congruential generator. Only its high bits are random enough.
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        text += f"{WORDS[(state >> 56) % len(WORDS)]} {(state >> 24) % 100_000} "
    return text[:length]
