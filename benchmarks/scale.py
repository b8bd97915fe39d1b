"""The sections of speed.py that time very large, invented files."""

import numpy as np
import pandas as pd
from timing import FOOTY, INTERNATIONALS, SCRATCH, memory, process, within


def invented(is_chain, count=500_000, teams=5_000):
    """In the chain, leagues of 20 are joined end to end by about two matches each."""
    rng = np.random.default_rng(1)
    home = rng.integers(teams, size=count)
    away = (home + rng.integers(1, teams, count)) % teams
    if is_chain:
        away = home // 20 * 20 + (home + rng.integers(1, 20, count)) % 20
        links = np.arange(0, count, 1000)[: 2 * (teams // 20 - 1)]
        home[links] = np.arange(len(links)) % (teams // 20 - 1) * 20 + rng.integers(
            20, size=len(links)
        )
        away[links] = home[links] + 20
    return played(f"invented-{is_chain}-{teams}", home, away, rng)


def played(name, home, away, rng):
    """A file of results for these matches, spread over ten years."""
    count, teams = len(home), 1 + max(home.max(), away.max())
    strength = rng.normal(0, 0.25, teams)
    goals = rng.poisson(
        np.exp([0.4 + strength[home] - strength[away], 0.1 + strength[away] - strength[home]])
    )
    dates = np.datetime64("2016-01-01") + np.sort(rng.integers(3650, size=count))
    names = np.array([f"Club {at}" for at in range(teams)])
    path = SCRATCH / f"{name}.csv"
    pd.DataFrame(
        {
            "date": dates,
            "home_team": names[home],
            "away_team": names[away],
            "home_score": goals[0],
            "away_score": goals[1],
        }
    ).to_csv(path, index=False)
    return path


def scale():
    model = ("--model", SCRATCH / "large.json")
    floor, _ = process(FOOTY, "fit", INTERNATIONALS, *model)
    for label, path in (("mixed", invented(False)), ("in a chain", invented(True))):
        for options in (["--plain"], []):
            ours, megabytes = process(FOOTY, "fit", path, *options, *model, repeats=1)
            within(
                f"`footy {' '.join(['fit', *options])}`, 500,000 matches, 5,000 teams {label}",
                ours,
                "the internationals",
                floor,
                10,
            )
        memory("Its memory", megabytes, 1500)
    for command in (
        ["rank", "--top", 20, *model],
        ["rank", *model],
        ["predict", "Club 1", "Club 4000", *model],
        ["backtest", path, "--from", "2025-01-01", "--every", "month"],
    ):
        name = " ".join(map(str, command[: 3 if "--top" in command else 1]))
        within(
            f"`footy {name}` on the chain",
            process(FOOTY, *command, repeats=1)[0],
            "fitting the internationals",
            floor,
        )


def many_teams():
    model = ("--model", SCRATCH / "many.json")
    process(FOOTY, "fit", invented(False, 200_000, 20_000), *model, repeats=1)
    table, as_csv = (
        process(FOOTY, "rank", *model, "--format", form, repeats=2)[0] for form in ("table", "csv")
    )
    within("`footy rank` as a table, 20,000 teams", table, "as CSV", as_csv, 3)
    home, times = np.arange(100_000), []
    for name, away in (("pairs", home ^ 1), ("ring", np.roll(home, 1))):
        path = played(name, home, away, np.random.default_rng(2))
        commands = (["check", path], ["fit", path, *model], ["rank", "--all", *model])
        times.append([process(FOOTY, *command, repeats=1)[0] for command in commands])
    for command, apart, together in zip(("check", "fit", "rank --all"), *times, strict=True):
        job = f"`footy {command}`, 100,000 teams in 50,000 groups"
        within(job, apart, "in one group", together, 3)


def growth():
    """Four times the work may take four times as long, and no more."""
    small, large = (
        process(
            FOOTY, "backtest", invented(False, 10 * teams, teams), "--from", "2025-07-01", repeats=1
        )[0]
        for teams in (5_000, 20_000)
    )
    within("`footy backtest`, 20,000 teams", large, "a quarter as many", small, 4)
    times, model, fixtures = [], ("--model", SCRATCH / "many.json"), SCRATCH / "fixtures.csv"
    process(FOOTY, "fit", path := invented(False), *model, repeats=1)
    for count in (5_000, 20_000):
        pd.read_csv(path, nrows=count)[["home_team", "away_team"]].to_csv(fixtures, index=False)
        command = ("predict", "--fixtures", fixtures, *model, "--format", "json")
        times.append(process(FOOTY, *command, repeats=1)[0])
    within("`footy predict` as JSON, 20,000 fixtures", times[1], "a quarter as many", times[0], 4)
