"""Refit the bundled club ratings: python scripts/refit_clubs.py FOLDER

FOLDER is what `footy fetch clubs` saves. The bundled Champions League files add their results.
"""

import json
import re
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import footy
from footy.clubs import BUNDLED, club_called
from footy.reading.countries import country_of_competition
from footy.reading.extras import Extras
from footy.reading.reader import read_matches
from footy.storage import model_file
from footy.storage.competition_file import CompetitionFile
from footy.storage.leagues import league_labelled
from footy.storage.sources import OPEN_FOOTBALL
from footy.teams import team_key

CHAMPIONS_LEAGUE = "champions-league-2026-27"
WRONG_SCORES = re.compile("English (Championship|League One|League Two|National League)")
WRONG_FROM = "2025-11-01"
FEWEST_MATCHES, KEPT_SINCE = 8, "2022-07-01"
DIGITS = 5
AFFIX = re.compile(r"^(AFC|FC|SSC|SS|US|AS|ACF|RC|RCD|CA|SL) | (A?FC|CF|BC|SK|KV|OSC|Calcio)$")


def open_results(folder):
    """All the sound results, as a frame. Finals of UEFA's cups are on neutral ground."""
    files = [
        path
        for path in sorted(Path(folder).rglob("*.txt"))
        if not re.search("-full|clubs", path.name)
    ]
    matches = read_matches(files, extras=Extras(half_time=True)).matches.results()
    names, labels = np.array(matches.teams, object), matches.competition.texts()
    frame = pd.DataFrame(
        {
            "date": matches.dates,
            "competition": labels,
            "home": names[matches.sides[0]],
            "away": names[matches.sides[1]],
            "home_goals": matches.goals[0],
            "away_goals": matches.goals[1],
            "ht_home_goals": matches.measures["half_time"][0],
            "ht_away_goals": matches.measures["half_time"][1],
            "neutral": matches.round.where(lambda name: name.split(", ")[-1] == "Final")
            & matches.competition.where(
                lambda name: name.startswith("UEFA") and "Quali" not in name
            ),
        }
    )
    is_wrong = frame.competition.str.fullmatch(WRONG_SCORES) & (frame.date >= WRONG_FROM)
    frame = frame[~is_wrong]
    return frame.assign(competition=frame.competition.map(one_label_each(frame, matches.countries)))


def one_label_each(frame, countries):
    """A league's label changes between seasons. This gives each one, such as "HNL (Croatia)"."""
    labels = {}
    for label, rows in frame.groupby("competition"):
        own = Counter(countries.get(team) for team in rows.home).most_common(1)[0][0]
        country = country_of_competition(label) or own
        league = league_labelled(label, list(set(rows.home)), [country or ""])
        if league:
            name = CompetitionFile.open(league.key).content().name
        else:
            name = re.sub(rf"^({country}|\w+(ish|ian|ese|ss|sh|che)|Österr\.) (\| )?", "", label)
            name = {"Erste Liga": "2. Liga", "Urvalsdeild": "Úrvalsdeild"}.get(name, name)
        labels[label] = label if label.startswith("UEFA") else f"{name} ({country})"
    return labels


def this_season():
    content = CompetitionFile.open(CHAMPIONS_LEAGUE).content()
    played = [fixture for fixture in content.stages[0].fixtures if len(fixture) == 4]
    frame = pd.DataFrame(played, columns=["home", "away", "date", "score"])
    return frame.assign(competition=content.label)


def plain_names(teams, countries):
    """The bundled cups' names, or else the club's own without its FC."""
    cups = [CompetitionFile.open(path.stem) for path in sorted(BUNDLED.glob("*/champions-*.toml"))]
    cups = [file.build(file.content()) for file in cups]
    usual = {
        club_called(team_key(name), country): name
        for cup in cups
        for name, country in zip(cup.teams, cup.countries, strict=True)
    }
    names = []
    for name, country in zip(teams, countries, strict=True):
        club, short = club_called(team_key(name), country), AFFIX.sub("", name)
        names.append(
            usual.get(club) or (short if club and club_called(team_key(short)) == club else name)
        )
    return names


def save(model):
    """To load fast, it has five digits, and no amateurs seen only in a cup or clubs long gone."""
    ratings, path = model.ratings, BUNDLED / "clubs.json"
    ratings = replace(ratings, teams=tuple(plain_names(ratings.teams, ratings.countries)))
    summary = model.summary._replace(source=f"{OPEN_FOOTBALL}, and this season's Champions League")
    model_file.save(path, model_file.Stored(ratings, model.certainty, summary))
    content = json.loads(
        path.read_text("utf-8"), parse_float=lambda text: float(f"{float(text):.{DIGITS}g}")
    )
    leagues = content["competitions"]

    def is_kept(team):
        club = club_called(team_key(team["team"]), team.get("country", "none"))
        is_known = club is not None and team["matches"] >= FEWEST_MATCHES
        is_recent = team["last_match"] >= KEPT_SINCE
        return is_known and is_recent and leagues[team["league"]]["group"] == 0

    content["teams"] = list(filter(is_kept, content["teams"]))
    path.write_text(json.dumps(content), "utf-8")
    model_file.save(path, model_file.load(path))
    return len(content["teams"])


if __name__ == "__main__":
    results = open_results(sys.argv[1])
    model = footy.fit([results, this_season()])
    count = save(model)
    print(f"Refitted on {model.matches:,} matches, to {model.summary.last_date}: {count:,} clubs.")
