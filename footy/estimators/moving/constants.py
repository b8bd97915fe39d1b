"""The default fit's priors and weights, for clubs and for national teams.

Variances are of log ratings. docs/model.md says which data each was chosen on.
"""

from typing import NamedTuple

from footy.drift import Drift, Form


class Share(NamedTuple):
    """A side's share of some count has log odds `slope` times the log ratio of the goal rates."""

    weight: float
    slope: float


class Strength(NamedTuple):
    """The variance of a team's level when it is first seen, or joins late; and how it moves."""

    founder: float
    joiner: float
    drift: Drift


class Constants(NamedTuple):
    has_leagues: bool = True
    # A team has a rating at each of these ages, in days before its last match, and is on the
    # line between them. Matches older than the horizon are left out.
    knots: tuple[float, ...] = (0, 12, 32, 75, 180, 400, 800, 1400)
    horizon: float = 1600
    strength: Strength = Strength(
        0.15, 0.08, Drift(0.0005, 0.012, (Form(0.025, 450), Form(0.012, 60)))
    )
    pace: Drift = Drift(forms=(Form(0.02, 500), Form(0.005, 10_000)))
    finishing: float = 0.01
    # Odds supersede what came before them, so where a team has them its past is forgotten faster.
    priced_strength: Strength = Strength(
        0.5, 0.45, Drift(0.054, 0.07, (Form(0.1, 68), Form(0.015, 48)))
    )
    priced_pace: Drift = Drift(forms=(Form(0.067, 125),))
    priced_finishing: float = 0.033
    odds_variances: tuple[float, float] = (0.117, 0.04)  # of the log ratio, and the log product
    # The steps of a team that changes league are so many times larger.
    new_league: float = 1.7
    # A club that is away for longer enters afresh, as one that joins late.
    longest_absence: float = 260
    joiner_gap: float = -0.2
    joiner_gap_variance: float = 0.03
    league_variance: float = 0.5
    league_drift: float = 0.0037  # a year
    weak_team_drift: float = 0.0  # weaker teams change faster, by exp(-this * strength)
    home: float = 0.27
    home_variances: tuple[float, float] = (0.003, 0.002)  # a group's, and a competition's in it
    home_drift: float = 0.0011  # a year
    team_home_variance: float = 0.0
    goal_level_variances: tuple[float, float] = (0.03, 0.01)
    goal_level_drift: float = 0.0015  # a year
    dispersion: float = 0.06  # a side's goals count 1 / (1 + this * its rate), which tames routs
    friendly_weight: float = 0.87
    shots_on_target: Share = Share(0.7, 0.5)
    other_shots: Share = Share(0.3, 0.55)
    xg: Share = Share(2.0, 0.85)
    xg_beside_non_shot: Share = Share(1.0, 0.8)
    non_shot_xg: Share = Share(2.0, 0.7)
    # A team's caution is the first plus the second times the variance of its strength.
    caution: tuple[float, float] = (0.0, 0.0)
    stretch: tuple[float, float] = (1.04, 1.01)  # of the fitted strengths; without odds, and with


CLUBS = Constants()
_NATIONS_STRENGTH = Strength(3.0, 3.0, Drift(0.015, 0.0, (Form(0.015, 500),)))
NATIONS = Constants(
    has_leagues=False,
    knots=(0, 200, 500, 1000, 1700, 2800, 4500, 7000, 11000),
    horizon=16000,
    strength=_NATIONS_STRENGTH,
    priced_strength=_NATIONS_STRENGTH._replace(drift=Drift(0.1, 0.0, (Form(0.05, 120),))),
    pace=Drift(forms=(Form(0.01, 1_000), Form(0.035, 100_000))),
    longest_absence=float("inf"),
    joiner_gap=-1.0,
    joiner_gap_variance=1.0,
    weak_team_drift=0.8,
    home=0.5,
    home_variances=(0.02, 0.003),
    home_drift=0.0003,
    team_home_variance=0.025,
    goal_level_variances=(0.1, 0.01),
    goal_level_drift=0.0005,
    dispersion=0.1,
    stretch=(1.0, 1.0),
    caution=(-0.12, 1.8),
)
# With `team_home_advantage`, a club's own has this variance.
CLUB_HOME_VARIANCE = 0.01
