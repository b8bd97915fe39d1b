"""penaltyblog, driven as its users drive it."""

from contextlib import suppress

import numpy as np
import pandas as pd
import penaltyblog.models as peer

from footy.reading.options import Reading
from footy.reading.reader import read_matches


def frame_of(source, **options):
    """As pandas would read a clean file: every column but the scores and `neutral` is text."""
    matches = read_matches(source, Reading(**options)).matches.results()
    home, away = np.array(matches.teams)[matches.sides]
    scores = dict(zip(("home_score", "away_score"), matches.goals.astype(int), strict=True))
    return pd.DataFrame(
        {
            "date": matches.dates.astype(str),
            "home_team": home,
            "away_team": away,
            **scores,
            "neutral": matches.neutral,
        }
    )


def peer_fit(kind, frame, weights=None):
    columns = (
        frame[name].to_numpy().copy()
        for name in ("home_score", "away_score", "home_team", "away_team")
    )
    model = kind(*columns, weights, frame["neutral"].to_numpy().astype(int))
    model.fit()
    return model


def peer_backtest(frame, start, end):
    """Dixon-Coles on the last four years, each Monday. Gives the chances and the real margin."""
    dates, rows = pd.to_datetime(frame["date"]), []
    for monday in pd.date_range(start, end, freq="W-MON"):
        ages = (monday - dates).dt.days
        week, past = frame[ages.between(-6, 0)], ages.between(1, 1461)
        if len(week):
            model = peer_fit(
                peer.DixonColesGoalModel, frame[past], np.exp(-0.0018 * ages[past].to_numpy())
            )
            for match in week.itertuples():
                with suppress(ValueError):  # an unknown team, or a negative probability
                    chances = model.predict(match.home_team, match.away_team).home_draw_away
                    rows.append([*chances, match.home_score - match.away_score])
    return np.array(rows)
