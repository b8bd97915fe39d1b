"""How many places to report at each end of a table, where neither the rules nor the user say."""

_FULL_SIZE = 10  # in a smaller league, the top four and the last three would leave little between


def usual_top(size: int) -> int:
    return 4 if size >= _FULL_SIZE else (size + 1) // 3


def usual_last(size: int) -> int:
    return 3 if size >= _FULL_SIZE else max(size // 4, 1)
