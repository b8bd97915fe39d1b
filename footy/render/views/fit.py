"""What a fit used and found."""

from collections.abc import Iterator
from datetime import date

from footy.api.model import Model
from footy.ratings import Summary
from footy.render.blocks import Block, Column, Facts, Note, Table, figures
from footy.wording import counted


def fit_view(model: Model) -> Iterator[Block]:
    yield Facts(list(_facts(model)))
    if model.covariates:
        rows = [
            (row["name"], f"{row['coefficient']:+.4g}", f"{row['standard_error']:.2g}")
            for row in model.covariates
        ]
        yield Table([Column("Covariate"), *figures("Coefficient", "Standard error")], rows)
        yield Note("A side's goals are multiplied by exp(coefficient times value).", is_quiet=True)


def _facts(model: Model) -> Iterator[tuple[str, str]]:
    summary = model.summary
    dates = f", {summary.first_date} to {summary.last_date}" if summary.first_date else ", undated"
    yield (
        "Read",
        f"{counted(summary.matches, 'match')} among {counted(len(model.teams), 'team')}{dates}",
    )
    if unplayed := model.read.get("unplayed"):
        yield "Not yet played", counted(unplayed, "fixture")
    yield (
        "Evidence used",
        ", ".join(f"{kind} ({count:,})" for kind, count in summary.evidence.items()),
    )
    if too_old := summary.matches - summary.evidence.get("goals", summary.matches):
        yield "Too old to count", counted(too_old, "match")
    shape = "".join(
        f", {name.replace('_', ' ')} {value:.3f}" for name, value in model.family_parameters.items()
    )
    yield "Family", model.family + shape
    yield "Half-life", _memory(summary)
    yield "Prior", f"worth {summary.prior:.3g} goals" if summary.prior else "none"
    yield "Home advantage", _home_advantage(model)
    likelihood = f"{summary.log_likelihood:.3f}"
    if summary.half_life and not summary.moving:
        likelihood += " (weighted)"
    yield "Log-likelihood", f"{likelihood}, converged in {counted(summary.iterations, 'sweep')}"
    yield "Saved", model.name


def _memory(summary: Summary) -> str:
    if summary.half_life is None:
        return "none, so equal weights"
    days = f"{summary.half_life:,.0f} days"
    if not summary.moving or not (summary.first_date and summary.last_date):
        return days
    span = date.fromisoformat(summary.last_date) - date.fromisoformat(summary.first_date)
    if summary.half_life > span.days:
        return "longer than these results go back"
    cause = "new odds replace old ones" if "odds" in summary.evidence else "the ratings move"
    return f"about {days}, as {cause}"


def _home_advantage(model: Model) -> str:
    if model.home_advantage == 1:
        return "none"
    ratings = model.ratings
    venues = ratings.competitions.venues[:, ratings.leagues] * ratings.own_venues
    by_team = venues[0] / venues[1]
    text = f"{model.home_advantage:.3f} times the goals"
    if by_team.max() > by_team.min() * 1.005:
        unit = "league" if (ratings.own_venues == 1).all() else "team"
        text += f" ({by_team.min():.2f} to {by_team.max():.2f} by {unit})"
    return text
