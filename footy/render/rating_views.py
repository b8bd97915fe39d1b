"""Files, fits and ratings in the terminal."""

from itertools import groupby
from typing import TYPE_CHECKING

from footy.api.model import Model
from footy.api.ranking import Ranking
from footy.ratings import Summary
from footy.render.terminal import facts, figure, heading, model_lines, say, table
from footy.wording import counted, listed

if TYPE_CHECKING:  # these would import pandas, which `footy rank` does without
    from footy.api.check import Check
    from footy.api.fetch import Fetched
    from footy.api.history import History

_LAYOUTS_SHOWN = 3
_ORDERS = {"dmy": "day first", "mdy": "month first", None: "unambiguous"}


def _span(first: str | None, last: str | None) -> str:
    return f"{first} to {last}" if first else "none"


def show_check(report: "Check") -> None:
    groups = report.groups
    facts(
        [
            ("Played", f"{counted(report.played, 'match')} among {counted(report.teams, 'team')}"),
            ("Unplayed", counted(report.unplayed, "fixture")),
            (
                "Dates",
                _span(report.first_date, report.last_date)
                + f"; {report.undated:,} undated" * bool(report.first_date and report.undated),
            ),
            ("Goals", f"{report.home_goals:,} home, {report.away_goals:,} away"),
            ("Neutral", report.neutral and counted(report.neutral, "match")),
            (
                "Also has",
                ", ".join(
                    f"{kind.replace('_', ' ')} ({count:,})"
                    for kind, count in report.measures.items()
                ),
            ),
            ("Skipped", counted(report.skipped, "row")),
            *(("", row) for file in report.files for row in file["skipped_rows"]),
            ("Duplicates", counted(report.duplicates, "row")),
            (
                "Groups",
                "all teams are connected"
                if len(groups) == 1
                else groups and f"{len(groups):,}, unconnected",
            ),
            *(
                ("", f"{counted(len(group), 'team')}: {listed(group, 3)}")
                for group in groups[:10]
                if groups[1:]
            ),
            (
                "Misspelt?",
                listed(
                    (f"{row['name']} (like {row['resembles']})" for row in report.misspellings), 20
                ),
            ),
        ]
    )
    if report.misspellings:
        say(
            'They are kept apart. To join two, add --alias "{name}={resembles}".'.format(
                **report.misspellings[0]
            )
        )
    layouts: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for file in report.files:
        order = ("date order", _ORDERS[file["date_order"]] if "date" in file["columns"] else "")
        layouts.setdefault((*file["columns"].items(), order), []).append(file["name"])
    for roles, names in sorted(layouts.items(), key=lambda item: -len(item[1]))[:_LAYOUTS_SHOWN]:
        say()
        heading(f"Columns of {listed(names, 1)}")
        facts(roles)
    if len(layouts) > _LAYOUTS_SHOWN:
        say(f"--format json lists the other {counted(len(layouts) - _LAYOUTS_SHOWN, 'layout')}.")


def _memory(summary: Summary) -> str:
    if summary.half_life is None:
        return "none, so equal weights"
    if summary.long_half_life == summary.half_life:
        return f"{summary.half_life:,.0f} days"
    return (
        f"{summary.half_life:,.0f} days for form, {summary.long_half_life:,.0f} for a team's level"
    )


def show_fit(model: Model) -> None:
    summary = model.summary
    shape = "".join(
        f", {name.replace('_', ' ')} {value:.3f}" for name, value in model.family_parameters.items()
    )
    too_old = summary.matches - summary.evidence.get("goals", summary.matches)
    own = model.ratings.home_factors / model.ratings.away_factor
    by_team = f" ({own.min():.2f} to {own.max():.2f} by team)" * bool(own.max() > own.min() * 1.005)
    dates = f", {_span(summary.first_date, summary.last_date)}" * bool(summary.first_date)
    facts(
        [
            (
                "Read",
                f"{counted(summary.matches, 'match')} among "
                f"{counted(len(model.teams), 'team')}{dates}",
            ),
            (
                "Not yet played",
                model.read["unplayed"] and counted(model.read["unplayed"], "fixture"),
            ),
            (
                "Evidence used",
                ", ".join(f"{kind} ({count:,})" for kind, count in summary.evidence.items()),
            ),
            ("Fresh odds", summary.fresh_odds and "the last few weeks' odds count most"),
            ("Too old to count", too_old and counted(too_old, "match")),
            ("Family", model.family + shape),
            (
                "Half-life",
                _memory(summary),
            ),
            ("Prior", f"worth {summary.prior:.3g} goals" if summary.prior else "none"),
            (
                "Home advantage",
                "none"
                if model.home_advantage == 1
                else f"{model.home_advantage:.3f} times the goals{by_team}",
            ),
            (
                "Log-likelihood",
                f"{summary.log_likelihood:.3f}{' (weighted)' * bool(summary.half_life)}, "
                f"converged in {counted(summary.iterations, 'sweep')}",
            ),
            ("Saved", model.name),
        ]
    )


def rating(value: float) -> str:
    return figure(value, ".2f" if 0.095 <= value < 1000 else ".2g")


def show_ranking(report: Ranking) -> None:
    groups = [list(teams) for _, teams in groupby(report.teams, lambda team: team["group"])]
    for teams in groups:
        if len(groups) > 1:
            heading(f"Group {teams[0]['group']}, not comparable with the others")
        table(
            [">#", "Team", ">Attack", ">Defence", ">Ratio", ">95% interval", ">Matches"],
            [
                (
                    team["rank"],
                    team["team"],
                    *(rating(team[key]) for key in ("attack", "defence", "ratio")),
                    f"{rating(team['low'])}-{rating(team['high'])}",
                    f"{team['matches']:,}",
                )
                for team in teams
            ],
            keys=2,
        )
        say()
    say("Attack is goals scored and defence is goals conceded; an average team has 1.", "dim")
    if report.hidden:
        say(
            f"Left out: {counted(report.hidden, 'team')} with too little recent evidence. --all "
            "shows them."
        )
    if report.unrated:
        reasons = (f"{team} ({why})" for team, why in report.unrated.items())
        say(f"No finite estimate: {listed(reasons, 30)}.")
    model_lines(report.model)


def show_history(report: "History") -> None:
    teams = list(dict.fromkeys(row["team"] for row in report.history))
    if len(teams) == 1:
        heading(teams[0])
        rows = [
            [
                row["date"],
                *(rating(row[key]) for key in ("attack", "defence", "ratio")),
                row["matches"],
            ]
            for row in report.history
        ]
        table([">Date", ">Attack", ">Defence", ">Ratio", ">Matches"], rows)
    else:
        heading("Attack / defence")
        ratios = {(row["date"], row["team"]): rating(row["ratio"]) for row in report.history}
        dates = dict.fromkeys(row["date"] for row in report.history)
        table(
            [">Date", *(f">{team}" for team in teams)],
            [[date, *(ratios.get((date, team), "-") for team in teams)] for date in dates],
        )
    say()
    say(
        f"Each rating is from the matches before its date; the last was on {report.last_date}.",
        "dim",
    )


def show_fetched(report: "Fetched") -> None:
    table(
        ["File", ">Results"],
        [(file, f"{count:,}") for file, count in zip(report.files, report.results, strict=True)],
    )
    say(f"Data: {report.credit}.")
