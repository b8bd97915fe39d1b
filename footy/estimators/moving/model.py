"""The default model, as a list of terms."""

import numpy as np

from footy.arrays import Floats
from footy.drift import YEAR
from footy.estimators.moving.constants import CLUB_HOME_VARIANCE
from footy.estimators.moving.history import MatchHistory
from footy.estimators.moving.paths import PathPrior, Paths
from footy.estimators.moving.terms import (
    FINISHING,
    HOME_MINUS_AWAY,
    PRODUCT,
    RATIO,
    Placing,
    Term,
    Trade,
    Use,
    fixed_prior,
    walking_prior,
)
from footy.estimators.settings import Settings

_WIDEST_SPREAD = 3.0  # times the usual
_SHOTS_HOME_VARIANCE = 0.05
_FLAT = 1e4  # the prior variance of a covariate's effect, for one standard deviation of it


def team_terms(
    history: MatchHistory, paths: Paths, strength: PathPrior, pace: PathPrior
) -> dict[str, Term]:
    """Each spell's strength and pace, and the level of the league that it entered."""
    constants, spells = history.constants, history.spells
    # From one fit to the next, a spell is known by its team and by how many have followed it.
    from_last = np.searchsorted(history.spell_teams, history.spell_teams, "right") - np.arange(
        len(history.spell_teams)
    )
    keys = history.spell_teams * 1_000 - from_last
    terms = {
        "strength": Term(
            (Use(RATIO, spells, HOME_MINUS_AWAY, paths.placing),), keys, strength.precision
        ),
        "pace": Term((Use(PRODUCT, spells, 1.0, paths.placing),), keys, pace.precision),
    }
    leagues, scale = (
        np.arange(len(history.competition_groups)),
        paths.scale[history.competition_groups],
    )
    entered = history.entry_leagues[spells]
    if history.joined_late.any():
        late = HOME_MINUS_AWAY * history.joined_late[spells]
        prior = fixed_prior(constants.joiner_gap_variance * scale)
        terms["joiners"] = Term(
            (Use(RATIO, entered, late),), leagues, prior, joiner_gaps(history, paths)
        )
    if (entered[0] != entered[1]).any():
        across = HOME_MINUS_AWAY * (entered[0] != entered[1])
        terms["entry"] = Term(
            (Use(RATIO, entered, across),), leagues, fixed_prior(constants.league_variance * scale)
        )
        current = history.appearances.by_match(history.appearances.leagues)
        if paths.is_moving:
            across = HOME_MINUS_AWAY * (current[0] != current[1])
            use = Use(RATIO, current, across, Placing.of(history.ages, paths.knots))
            terms["league_drift"] = Term(
                (use,), leagues, walking_prior(1e-4, constants.league_drift / YEAR, paths.knots)
            )
    return terms


def joiner_gaps(history: MatchHistory, paths: Paths) -> Floats:
    """How far below its league a team that joins is expected to be, for each competition."""
    # The wider a league's spread, the further; a second division's new teams are no weaker.
    spread = np.minimum(paths.level_scale / paths.scale, _WIDEST_SPREAD) * np.sqrt(paths.scale)
    return np.asarray(history.constants.joiner_gap * spread[history.competition_groups])


def competition_terms(history: MatchHistory, paths: Paths, settings: Settings) -> dict[str, Term]:
    """Goal level and home advantage: a path for each group, and each competition's step from it."""
    constants, groups = history.constants, history.match_groups[None]
    placing = Placing.of(history.ages, paths.knots)
    at_home = ~history.matches.neutral * 1.0
    usual_level = 2 * np.log(history.goals_per_match / 2)
    wanted: list[tuple[str, int, Floats, Floats, tuple[float, float], float]] = [
        (
            "level",
            PRODUCT,
            np.ones(1),
            usual_level,
            constants.goal_level_variances,
            constants.goal_level_drift,
        )
    ]
    if settings.home_advantage and at_home.any():
        usual_home = constants.home * np.sqrt(paths.scale)
        wanted.append(
            ("home", RATIO, at_home, usual_home, constants.home_variances, constants.home_drift)
        )
    terms = {}
    for name, predictor, multipliers, means, (common, own), yearly in wanted:
        if history.has_several_competitions:
            use = Use(predictor, history.competitions[None], multipliers, placing)
            prior = walking_prior(own, yearly / 2 / YEAR, paths.knots)
            terms[f"competition_{name}"] = Term(
                (use,), np.arange(len(history.competition_groups)), prior
            )
            yearly /= 2
        else:  # one term does for both
            common += own
        prior = walking_prior(common, yearly / YEAR, paths.knots)
        terms[name] = Term(
            (Use(predictor, groups, multipliers, placing),), np.arange(len(means)), prior, means
        )
    own_variance = constants.team_home_variance
    if settings.team_home_advantage is not None:
        own_variance = max(own_variance, CLUB_HOME_VARIANCE) * settings.team_home_advantage
    if "home" in terms and own_variance:
        use = Use(RATIO, history.matches.sides[:1], at_home)
        terms["team_home"] = Term((use,), np.arange(len(history.groups)), fixed_prior(own_variance))
    return terms


def finishing_terms(history: MatchHistory, paths: Paths, strength: Term) -> dict[str, Term]:
    """Some teams turn more of their shots into goals, and home sides shoot more freely."""
    constants, priced = history.constants, paths.priced_shares.mean(axis=1)
    variances = (1 - priced) * constants.finishing + priced * constants.priced_finishing
    at_home = Use(FINISHING, history.match_groups[None], ~history.matches.neutral * 1.0)
    return {
        "finishing": Term(
            (Use(FINISHING, history.spells, HOME_MINUS_AWAY),),
            strength.keys,
            fixed_prior(variances),
        ),
        "shots_at_home": Term(
            (at_home,), np.arange(len(history.present)), fixed_prior(_SHOTS_HOME_VARIANCE)
        ),
    }


def trades_among(terms: dict[str, Term], history: MatchHistory) -> list[Trade]:
    """What no match can tell apart, such as faster teams from a higher goal level."""
    trades: list[Trade] = [{"strength": 1.0}, {"pace": 1.0, "level": -2.0}]
    if "joiners" in terms:
        trades.append({"joiners": 1.0, "strength": -1.0 * history.joined_late})
    if "finishing" in terms:
        trades.append({"finishing": 1.0})
    for name in ("level", "home"):
        if f"competition_{name}" in terms:
            trades.append({name: 1.0, f"competition_{name}": -1.0})
    return trades


def covariate_terms(names: tuple[str, ...], centred: Floats) -> dict[str, Term]:
    """`centred` is (covariates, 2, n). Each adds its value times a coefficient to a log rate."""
    terms = {}
    for name, (home, away) in zip(names, centred, strict=True):
        unit = np.zeros((1, len(home)), np.intp)
        uses = (Use(RATIO, unit, home - away), Use(PRODUCT, unit, home + away))
        variance = _FLAT / float(np.mean(home**2 + away**2))
        terms[f"covariate {name}"] = Term(uses, unit[0, :1], fixed_prior(variance))
    return terms
