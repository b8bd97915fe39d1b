"""The forecasters that a backtest can score beside footy."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from footy.api.public import names_in
from footy.errors import FootyError, require_choice
from footy.estimators.choosing import estimator_for
from footy.estimators.elo import Elo
from footy.estimators.protocol import Chances, Estimator
from footy.estimators.settings import Fitting, Settings, settings_from
from footy.matches import Matches
from footy.wording import option

# Given the results so far and some fixtures, it gives each one's home win, draw and away win.
OwnForecaster: TypeAlias = Callable[[pd.DataFrame, pd.DataFrame], ArrayLike]
RivalOption: TypeAlias = str | Mapping[str, object] | OwnForecaster


class Rival(NamedTuple):
    """`settings` are None unless it is footy with other settings."""

    name: str
    settings: Settings | None
    estimator: Callable[[Matches], Estimator]


def rival_from(given: RivalOption, usual: Fitting) -> Rival:
    if callable(given):
        return Rival(getattr(given, "__name__", "own"), None, partial(_Own, given))
    if isinstance(given, str):
        if given.strip().lower() == "elo":
            return Rival("elo", None, Elo)
        given = {"plain": True} if given == "plain" else {"family": given}
    changes: dict[str, Any] = dict(given)
    for name in changes:
        require_choice(
            f"An option in {option('compare')}",
            name,
            [each for each in names_in(Fitting) if each != "weight"],
        )
    settings = settings_from(replace(usual, **changes))
    name = " ".join(f"{key}={value}" for key, value in changes.items())
    return Rival(name, settings, lambda results: estimator_for(results, settings))


class _Own:
    def __init__(self, forecaster: OwnForecaster, results: Matches) -> None:
        self.forecaster, self.results = forecaster, _as_frame(results)

    def forecast(self, count: int, day: np.datetime64, fixtures: Matches) -> Chances:
        coming = _as_frame(fixtures).drop(columns=["home_goals", "away_goals"])
        chances = np.asarray(self.forecaster(self.results[:count].copy(), coming), float)
        if (
            chances.shape != (len(fixtures), 3)
            or (chances < 0).any()
            or (abs(chances.sum(axis=1) - 1) > 1e-3).any()
        ):
            raise FootyError(
                f"A function in {option('compare')} must give a row for each fixture, with chances "
                "of home win, draw and away win that sum to 1, or NaN for no forecast."
            )
        return Chances(chances.T, np.zeros(len(fixtures), bool))


def _as_frame(matches: Matches) -> pd.DataFrame:
    home, away = np.array(matches.teams, object)[matches.sides]
    home_goals, away_goals = matches.goals.astype(int)
    return pd.DataFrame(
        {
            "date": matches.dates,
            "competition": matches.competition.texts(),
            "home": home,
            "away": away,
            "neutral": matches.neutral,
            "home_goals": home_goals,
            "away_goals": away_goals,
        }
    )
