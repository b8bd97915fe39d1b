"""What a user may choose about a fit, and the constants behind what footy chooses."""

import math
from dataclasses import dataclass

from footy.errors import UsageError, require_between, require_choice
from footy.probability.families import FAMILIES, CorrectedPoisson, Family

EVIDENCE = ("goals", "shots", "xg", "odds")


@dataclass(frozen=True)
class Constants:
    """Chosen by walk-forward on league seasons to 2018-19 and internationals to 2017."""

    # Memory, in days, for teams that play 38 matches a year and are known by goals alone. A share
    # of each match's weight fades several times more slowly, as a team's long-run level does.
    half_life: float = 170.0
    schedule_power: float = 0.8
    richness_power: float = 0.65
    tail_share: float = 0.25
    tail_length: float = 3.5
    # What a match's evidence is worth, beside 1 for its goals. Shots differ less between teams
    # than goals do, so they are raised to a power.
    shots_on_target: float = 0.5
    shots_on_target_power: float = 1.7
    shots: float = 0.25
    shots_power: float = 2.2
    xg: float = 1.0
    xg_power: float = 1.15
    odds: float = 2.5
    friendly: float = 0.85
    rout: float = 4.5  # goals count up to so many standard deviations above the mean
    # Fresh odds know the team news, so they count far more, and fade within weeks. The play in
    # those matches, which their odds had not seen, gets a share of that weight.
    fresh_odds: float = 600.0
    fresh_play: float = 0.03
    fresh_half_life: float = 10.0
    odds_trust: float = 3000.0  # goals' worth of belief that odds need no conversion
    # Priors. Variances are of log ratings; the newcomer gap is in standard deviations.
    strength_variance: float = 0.2
    pace_variance: float = 0.02
    hyperprior_teams: float = 6.0
    strength_prior: float = 1.0
    pace_prior: float = 0.7
    wide_field: float = 0.7
    prior_half_life: float = 17.0  # in recent matches, as the prior is forgotten like old results
    rival_matches: float = 0.3
    newcomer_gap: float = 0.9
    newcomer_gap_spread: float = 0.6
    home_advantage: float = 1.3
    venue_prior: float = 200.0
    team_home_prior: float = 100.0
    rho: float = -0.07
    rho_spread: float = 0.04


@dataclass(frozen=True)
class Settings:
    """`half_life` (days) and `prior` (goals) are chosen from the data where they are None."""

    family: str = CorrectedPoisson.name
    plain: bool = False
    half_life: float | None = None
    prior: float | None = None
    home_advantage: bool = True
    team_home_advantage: bool = False
    use: tuple[str, ...] = EVIDENCE
    constants: Constants = Constants()

    def __post_init__(self) -> None:
        require_choice("--family", self.family, FAMILIES)
        for kind in self.use or ("",):
            require_choice("--use", kind, EVIDENCE)
        if self.half_life not in (None, math.inf):
            require_between("--half-life", self.half_life, 1, 1e6)
        if self.prior:
            require_between("--prior", self.prior, 0.01, 1e6)
        if self.team_home_advantage and not self.home_advantage:
            raise UsageError("--team-home-advantage cannot go with --no-home-advantage.")
        if "goals" not in self.use and not self.family_type.poisson_ratings:
            raise UsageError(f"--family {self.family} describes goals: add goals to --use.")

    @property
    def family_type(self) -> type[Family]:
        return FAMILIES[self.family]

    @property
    def has_prior(self) -> bool:
        return self.prior != 0
