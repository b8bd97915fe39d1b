"""The bundled rules of the five top leagues, or a user's own order of tie-breaks."""

import tomllib
from typing import Any

from footy.competition.standings import TIE_BREAKS, Rules
from footy.errors import UsageError
from footy.teams import BUNDLED
from footy.wording import option

_USUAL = {"tie_breaks": Rules().tie_breaks, "win_points": 3, "relegated": 3}


def league_rules(name: str | None, code: str, year: int) -> tuple[str, Rules, int]:
    """The rules' name, the rules, and how many go straight down, for a season starting in `year`.

    Without a name, the league is known by its division code if it has one.
    """
    leagues = tomllib.loads((BUNDLED / "leagues.toml").read_text(encoding="utf-8"))
    if name is None:
        name = next((key for key in leagues if leagues[key]["code"] == code.upper()), "standard")
    name = name.strip().lower()
    entry: dict[str, Any] = _USUAL | leagues.get(name, {})
    if name not in (*leagues, "standard"):
        steps = [step.strip().replace("-", "_") for step in name.split(",")]
        entry["tie_breaks"], name = steps[steps[0] == "points" :], "custom"
        if not set(entry["tie_breaks"]) <= set(TIE_BREAKS) or len(steps) > 20:
            raise UsageError(
                f"{option('rules')} takes {', '.join(leagues)}, or a comma-separated order of: "
                f"{', '.join(TIE_BREAKS)}."
            )
    for first_year, changes in entry.get("eras", {}).items():
        if year >= int(first_year):
            entry |= changes
    return name, Rules(tuple(entry["tie_breaks"]), entry["win_points"]), entry["relegated"]
