"""Turn goals, shots, xG and past odds into weighted goals, for the one solver."""

import re

import numpy as np

from footy.arrays import Floats, dot
from footy.errors import FootyError
from footy.estimators.settings import Settings
from footy.matches import Matches
from footy.probability.odds import implied_rates
from footy.teams import fold

_FRIENDLY = re.compile("friendl|amistos|amical|amichevol|freundschaft|testspiel")
_OPTION_FOR = {"shots_on_target": "shots"}


class Evidence:
    """Each kind of evidence, as a value for each side and a weight for each match."""

    def __init__(self, matches: Matches, settings: Settings) -> None:
        self.matches, self.settings = matches, settings
        found = self._find()
        self.kinds = list(found)
        self.values = np.stack(list(found.values()))  # (kinds, 2, n)
        self.present = ~np.isnan(self.values[:, 0])
        self.values[np.isnan(self.values)] = 0
        constants = settings.constants
        self.worth = np.array([getattr(constants, kind, 1.0) for kind in self.kinds])
        self.worth_of_match = np.einsum("k,kn->n", self.worth, self.present)
        is_odds = np.array([kind == "odds" for kind in self.kinds])
        self.has_fresh = bool(is_odds.any()) and not settings.plain
        self.fresh_worth = constants.fresh_odds * np.where(
            is_odds, 1, constants.fresh_play * self.worth
        )
        self.trust = np.where(is_odds, constants.odds_trust, 1e-9)
        self.importance = np.ones(len(matches))
        if not settings.plain:
            labels = matches.competition
            is_friendly = np.array([bool(_FRIENDLY.search(fold(name))) for name in labels.names])
            self.importance[is_friendly[labels.codes]] = constants.friendly

    def _find(self) -> dict[str, Floats]:
        use, measures = self.settings.use, self.matches.measures
        found = {"goals": self.matches.goals} if "goals" in use else {}
        for kind in ("shots_on_target", "shots", "xg"):
            if _OPTION_FOR.get(kind, kind) in use and kind in measures:
                found[kind] = measures[kind] ** getattr(self.settings.constants, kind + "_power")
        if "odds" in use and "odds" in measures:
            rho = self.settings.constants.rho
            found["odds"] = implied_rates(measures["odds"], measures.get("total_odds"), rho)
        if not found:
            raise FootyError(f"The results have no {' or '.join(use)}. Add goals to --use.")
        return found

    def coverage(self, rows: slice) -> dict[str, int]:
        """How many of the matches have each kind of evidence."""
        counts: dict[str, int] = {}
        for kind, count in zip(self.kinds, self.present[:, rows].sum(axis=1), strict=True):
            option = _OPTION_FOR.get(kind, kind)
            counts[option] = max(counts.get(option, 0), int(count))
        return {kind: count for kind, count in counts.items() if count}

    def blend(
        self, rows: slice, weights: Floats, freshness: Floats | None, with_goals: bool = True
    ) -> tuple[Floats, Floats]:
        """Weighted goals (2, n), and each match's whole weight (n,).

        Shots and the rest become goals at their trailing rate of conversion. Each match counts
        for what it has, so gaps in a column need no special care.
        """
        goals, present = self.matches.goals[:, rows], self.present[:, rows]
        if self.kinds == ["goals"] and self.settings.plain:
            return goals * (weights * with_goals), weights * with_goals
        values, totals = self.values[:, :, rows], goals[0] + goals[1]
        counted = present * weights
        seen = np.einsum("ksn,n->k", values, weights)
        conversion = (np.einsum("kn,n->k", counted, totals) + self.trust) / (seen + self.trust)
        counted *= self.worth[:, None]
        if freshness is not None:
            counted += present * self.fresh_worth[:, None] * (freshness * present[-1])
        if not with_goals:
            counted[0] = 0
        blended = np.einsum("ksn,kn->sn", values, counted * conversion[:, None])
        if self.kinds[0] == "goals" and not self.settings.plain:
            mean = dot(weights, totals) / (2 * weights.sum())
            cap = mean + self.settings.constants.rout * np.sqrt(mean + 0.25)
            blended -= counted[0] * np.maximum(goals - cap, 0)
        return blended, counted.sum(axis=0)
