"""Names that may be slips for others. Likeness never joins two teams; it is only pointed out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from footy.teams import bare_spelling


def lookalikes(names: Sequence[str], appearances: Sequence[int]) -> list[tuple[int, int]]:
    """Pairs of a rare name and a commoner one that it may misspell or shorten."""
    rare_limit = max(1, min(3, max(appearances, default=0) // 4))
    rare = [team for team, count in enumerate(appearances) if 0 < count <= rare_limit]
    if not rare:
        return []
    by_variant = defaultdict(list)
    for team, name in enumerate(names):
        for variant in _near_spellings(name):
            by_variant[variant].append(team)
    pairs = set()
    for team in rare:
        whole = bare_spelling(names[team])
        near = {
            other
            for variant in _near_spellings(names[team])
            for other in by_variant[variant][:20]
            if other != team and _is_slip(whole, bare_spelling(names[other]), variant)
        }
        best = max(sorted(near), key=lambda other: appearances[other], default=None)
        if best is not None and (appearances[best], team) > (appearances[team], best):
            pairs.add((team, best))
    return sorted(pairs)


def _near_spellings(name: str) -> Iterator[str]:
    """The name, less any one letter, and less its last word. Shared ones mark close names."""
    whole = bare_spelling(name)[:60]
    yield whole
    if len(whole) > 4:
        yield from (whole[:cut] + whole[cut + 1 :] for cut in range(len(whole)))
    if " " in name:
        yield bare_spelling(name.rsplit(" ", 1)[0])


def _is_slip(one: str, other: str, shared: str) -> bool:
    same_numbers = re.findall(r"\d+", one) == re.findall(r"\d+", other)
    if shared in (one, other):
        return same_numbers
    # "Real Madrid" and "Real Betis", or "Team A" and "Team B", differ on purpose.
    differ_at_end = one.startswith(shared) and other.startswith(shared)
    return same_numbers and len(one) == len(other) and not differ_at_end
