"""Time every command and its library call: python benchmarks/speed.py [SECTION...]

It prints the table in docs/speed.md with each row's target, and fails if one is missed. The `slow`
section waits some minutes for penaltyblog.
"""

import compileall
import logging
import shlex
import sys
import warnings
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import penaltyblog.models as peer
from peers import frame_of, peer_backtest, peer_fit
from scale import growth, invented, many_teams, scale
from threadpoolctl import threadpool_limits
from timing import (
    DATA,
    FIVETHIRTYEIGHT,
    FOOTY,
    INTERNATIONALS,
    LEAGUES,
    SCRATCH,
    best,
    faster,
    memory,
    misses,
    process,
    python,
    row,
    within,
)

import footy
from footy.reading.reader import read_matches
from footy.storage.competition_file import CompetitionFile, bundled_cups, bundled_leagues

SEASON = LEAGUES / "premier-league" / "season-2324.csv"
PEER_FAMILIES = {
    "poisson": peer.PoissonGoalsModel,
    "dixon-coles": peer.DixonColesGoalModel,
    "bivariate-poisson": peer.BivariatePoissonGoalModel,
    "negative-binomial": peer.NegativeBinomialGoalModel,
}
EMPTY_PROGRAM = """
import numpy, typer
from rich.console import Console
from rich.table import Table
def main(top: int = 1):
    table = Table("a")
    table.add_row("b")
    Console().print(table)
typer.run(main)
"""


def best_of_threads(job):
    with threadpool_limits(1):
        single = best(job)
    return min(single, best(job), key=lambda timed: timed[0])


def race_fit(label, frame, family, target):
    ours, model = best(lambda: footy.fit(frame, plain=True, home_advantage=True, family=family))
    theirs, rival = best_of_threads(lambda: peer_fit(PEER_FAMILIES[family], frame))
    faster(f"`fit`, {family}, {label}", ours, "penaltyblog", theirs, target)
    if model.log_likelihood < rival.loglikelihood - 1e-6:
        row(
            f"Its log-likelihood, {label}",
            model.log_likelihood,
            rival.loglikelihood,
            "",
            "no worse",
            False,
        )


def race_default_fit(label, frame, target):
    dates = pd.to_datetime(frame["date"])
    weights = np.exp(-0.0018 * (dates.max() - dates).dt.days.to_numpy())
    ours, _ = best(lambda: footy.fit(frame))
    theirs, _ = best_of_threads(lambda: peer_fit(peer.DixonColesGoalModel, frame, weights))
    faster(f"`fit`, defaults, {label}", ours, "penaltyblog", theirs, target)


def fits():
    race_default_fit("one season", frame_of(SEASON), 3)
    for label, source, targets in (
        ("one season", SEASON, (10, 5)),
        ("33 seasons", SEASON.parent, (50, 30)),
    ):
        frame = frame_of(source)
        for family in PEER_FAMILIES:
            race_fit(label, frame, family, targets[family != "poisson"])


def slow():
    recent = frame_of(INTERNATIONALS, since="2018-01-01")
    race_default_fit("internationals since 2018", recent, 100)
    race_fit("internationals since 2018", recent, "poisson", 200)
    race_fit("all internationals", frame_of(INTERNATIONALS), "poisson", 1000)


def backtests():
    frame = frame_of(LEAGUES / "serie-a", since="2015-07-01")
    theirs, _ = best_of_threads(lambda: peer_backtest(frame, "2019-07-01", "2025-06-30"))
    folder = LEAGUES / "serie-a"
    with_odds = pd.concat(
        pd.read_csv(folder / f"season-{year}{year + 1}.csv") for year in range(15, 25)
    )
    for label, source, target in (
        ("from goals", frame, 10),
        ("with odds and shots", with_odds, 10),
        ("also reading 33 files", folder, 10),
    ):
        ours, _ = best(partial(footy.backtest, source, "2019-07-01", "2025-06-30"))
        faster(f"`backtest`, six seasons weekly, {label}", ours, "penaltyblog", theirs, target)


def markets():
    frame = frame_of(SEASON)
    model, rival = footy.fit(frame), peer_fit(peer.DixonColesGoalModel, frame)
    fixtures = frame.sample(10_000, replace=True, random_state=0)[["home_team", "away_team"]]
    bets = footy.markets(fixtures=fixtures[:500], model=model).bets
    lines = {
        market: [bet for bet in bets if bet.market == market] for market in ("total", "handicap")
    }

    def peer_markets():
        for grid in rival.predict_many(*fixtures.to_numpy().T):
            yield grid.home_draw_away, grid.btts_yes, grid.btts_no
            yield grid.double_chance_1x, grid.double_chance_12, grid.double_chance_x2
            yield grid.draw_no_bet_home, grid.draw_no_bet_away
            yield grid.home_goal_distribution(), grid.away_goal_distribution()
            yield [grid.totals(bet.line) for bet in lines["total"][::2]]
            yield [grid.asian_handicap_probs(bet.selection, bet.line) for bet in lines["handicap"]]
            yield [grid.exact_score(home, away) for home in range(7) for away in range(7)]

    theirs, _ = best(lambda: list(peer_markets()))
    ours, _ = best(lambda: footy.markets(fixtures=fixtures, model=model).to_frame())
    faster("`markets`, 10,000 fixtures", ours, "penaltyblog", theirs, 10)
    theirs, _ = best(
        lambda: [grid.home_draw_away for grid in rival.predict_many(*fixtures.to_numpy().T)]
    )
    ours, _ = best(lambda: footy.predict_fixtures(fixtures, model=model).to_frame())
    faster("`predict_fixtures`, 10,000 fixtures", ours, "penaltyblog", theirs, 10)
    floor, _ = best(lambda: np.random.default_rng(0).poisson(1.4, (10_000, 100)))
    within(
        "`pick`, 10,000 fixtures",
        best(lambda: footy.pick(fixtures=fixtures, model=model))[0],
        "a million Poisson draws",
        floor,
    )


def weekly():
    frame, model, path = frame_of(SEASON), SCRATCH / "weekly.json", SCRATCH / "fixtures.csv"
    footy.fit(frame).save(model)
    for count in (2_500, 10_000):
        fixtures = frame[["home_team", "away_team"]].sample(count, replace=True, random_state=0)
        fixtures.to_csv(path, index=False)
        command = ("markets", "--fixtures", path, "--model", model, "--format", "csv")
        _, megabytes = process(FOOTY, *command, repeats=1)
        memory(f"`footy markets` as CSV, {count:,} fixtures", megabytes, 400)
    priced = pd.read_csv(SEASON).sample(10_000, replace=True, random_state=0)
    priced = priced.filter(regex="Team$|^(B365|Avg|AH)")
    floor, _ = best(lambda: footy.markets(fixtures=fixtures, model=model).to_frame())
    ours, _ = best(lambda: footy.markets(fixtures=priced, model=model).to_frame())
    within("`markets`, 10,000 fixtures with prices", ours, "without them", floor)


def report():
    league = (LEAGUES / "premier-league", "--before", "2026-01-01")
    floor, _ = process(FOOTY, "season", *league, repeats=2)
    ours, _ = process(FOOTY, "report", *league, "--to", SCRATCH / "page.html", repeats=2)
    within("`footy report`, 20 teams", ours, "`footy season`", floor, 10)


def start_up():
    for command in (
        "predict Brazil Argentina",
        "predict Arsenal 'Real Madrid'",
        "predict 'Man City' PSG",
        "rank --top 20",
        "rank --model clubs --top 30",
        "markets Brazil Argentina",
        "pick Brazil Argentina",
        "markets Brazil Argentina --odds 2.1 3.3 3.6",
    ):
        floor, _ = python(EMPTY_PROGRAM, repeats=15)
        ours, _ = process(FOOTY, *shlex.split(command), repeats=15)
        within(f"`footy {command}`", ours, "empty program", floor, 1.25)
    footy.fit(SEASON).save(model := SCRATCH / "season.json")
    ours, _ = process(FOOTY, "predict", "Arsenal", "Chelsea", "--model", model, repeats=15)
    within("`footy predict` with a saved model", ours, "empty program", floor)


def clubs():
    ours, floor = (
        process(FOOTY, "fit", source, "--model", SCRATCH / "model.json", repeats=2)[0]
        for source in (DATA / "openfootball", INTERNATIONALS)
    )
    within("`footy fit`, all of OpenFootball's files", ours, "the internationals", floor, 10)


def reading():
    floor, _ = python(f"import pandas; pandas.read_csv({str(INTERNATIONALS)!r})")
    ours, megabytes = process(FOOTY, "fit", INTERNATIONALS, "--model", SCRATCH / "world.json")
    within("`footy fit`, all internationals", ours, "pandas reads it", floor, 3)
    memory("Its memory", megabytes, 250)
    for command in (
        ["margins"],
        ["backtest", "--from", "2018-01-01", "--every", "quarter"],
        ["history", "Brazil", "--results"],
    ):
        within(
            f"`footy {command[0]}`, all internationals",
            process(FOOTY, *command, INTERNATIONALS, repeats=2)[0],
            "pandas reads it",
            floor,
        )
    daily = ("history", "Brazil", "--results", INTERNATIONALS, "--every", "day")
    within(
        "`footy history`, every day of 2024",
        process(FOOTY, *daily, "--from", "2024-01-01", "--to", "2024-12-31", repeats=2)[0],
        "`footy fit`",
        ours,
        10,
    )
    within(
        "`footy recover`",
        process(FOOTY, "recover", repeats=2)[0],
        "pandas reads the internationals",
        floor,
    )
    for label, path in (
        ("all internationals", INTERNATIONALS),
        ("500,000 matches", invented(False)),
    ):
        within(
            f"Reading {label}",
            best(partial(read_matches, path))[0],
            "`read_csv`",
            best(partial(pd.read_csv, path))[0],
            2.5,
        )
    loop = (
        f"import pandas, pathlib\nfor path in pathlib.Path({str(LEAGUES)!r}).glob('*/*.csv'):\n"
        "    pandas.read_csv(path, encoding='latin-1', usecols=lambda name: True)"
    )
    within(
        "`footy check`, 201 league files",
        process(FOOTY, "check", LEAGUES)[0],
        "pandas reads them",
        python(loop)[0],
        3,
    )


def simulation():
    with redirect_stdout(None):  # it prints a banner
        from fussballgott import league, team

    rng = np.random.default_rng(0)
    floor, _ = best(lambda: [rng.poisson(1.3, (10_000, 208)) for _ in range(20)])
    ours, _ = best(lambda: footy.simulate("world-cup-2026", "bundled", 200_000), 3)
    within("`simulate`, 200,000 World Cups", ours, "NumPy draws the goals", floor, 1.5)
    memory(
        "`footy simulate`, a million runs",
        process(
            FOOTY, "simulate", "world-cup-2026", "--model", "bundled", "--runs", 10**6, repeats=1
        )[1],
        500,
    )
    clubs = {str(at): team.Team(str(at), 1.0 + at / 20, 1.8 - at / 20) for at in range(20)}
    theirs, _ = best(lambda: league.simulate(clubs, n_sim=1_000, progressbar=False))
    files = [SEASON.with_name("season-2223.csv"), SEASON]
    ours, _ = best(lambda: footy.season(files, before="2023-08-01"))
    faster("`season`, 100,000 full seasons", ours, "fussballgott (from 1,000)", 100 * theirs, 100)
    spain = [LEAGUES / "la-liga" / file.name for file in files]
    faster(
        "`season`, the same with head-to-head first",
        best(lambda: footy.season(spain, before="2023-08-01"))[0],
        "fussballgott (from 1,000)",
        100 * theirs,
        100,
    )
    within(
        "`outlook`, six matches for 20 teams",
        best(lambda: footy.outlook(files, before="2024-01-01"))[0],
        "the fit alone",
        best(lambda: footy.fit(files, before="2024-01-01"))[0],
    )
    bundled_formats(ours)
    memory(
        "`footy season`, a million runs",
        process(FOOTY, "season", *files, "--before", "2023-08-01", "--runs", 10**6, repeats=1)[1],
        500,
    )


def bundled_formats(plain_season):
    """The slowest and the largest, each from its first day, among invented clubs but for MLS's."""
    matches = pd.read_csv(FIVETHIRTYEIGHT).query("league == 'Major League Soccer'")
    (SCRATCH / "usa.csv").write_text(matches.query("'2022' < date < '2023-03-06'").to_csv())
    jobs = {"usa": partial(footy.season, SCRATCH / "usa.csv")}
    for name in bundled_leagues().keys() - {"usa", "argentina"}:
        size = CompetitionFile.open(name).content("2026-07").teams
        rows = [
            {"date": "2026-08-01", "home": f"Club {at}", "away": f"Club {(at + 1) % size}"}
            for at in range(size)
        ]
        pd.DataFrame(rows).assign(score="1-1").to_csv(SCRATCH / f"{name}.csv")
        jobs[name] = partial(footy.season, SCRATCH / f"{name}.csv", rules=name)
    jobs |= {name: partial(footy.simulate, name) for name in bundled_cups()}
    times = {name: best(job, 0.1)[0] for name, job in jobs.items()}
    slowest = max(times, key=times.get)
    job = f"100,000 runs of the slowest bundled format (`{slowest}`)"
    within(job, best(jobs[slowest], 5)[0], "a 20-team season", plain_season, 3)
    memory("`footy season`, MLS", process(FOOTY, "season", SCRATCH / "usa.csv", repeats=1)[1], 500)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.getLogger("footy").setLevel(logging.ERROR)
    compileall.compile_dir(Path(footy.__file__).parent, quiet=1)
    sections = (
        fits,
        slow,
        backtests,
        markets,
        weekly,
        report,
        start_up,
        clubs,
        reading,
        simulation,
        scale,
        many_teams,
        growth,
    )
    print("| Job | footy | Yardstick | Ratio | Target |\n|---|---|---|---|---|")
    for section in sections:
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
    sys.exit(bool(misses))
