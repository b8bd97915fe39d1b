"""Six invented matches, to be written in many ways and read back."""

import numpy as np

from footy.reading.options import Reading
from footy.reading.reader import read_matches

MATCHES = [
    ("2024-08-17", "Aton", "Bury 04", 2, 1),
    ("2024-08-17", "Cole", "Dax", 0, 0),
    ("2024-08-24", "Bury 04", "Cole", 1, 3),
    ("2024-08-24", "Dax", "Aton", 1, 2),
    ("2024-08-31", "Aton", "Cole", 4, 0),
    ("2024-08-31", "Bury 04", "Dax", 2, 2),
]
UNDATED = [("NaT", *rest) for _, *rest in MATCHES]
FIXTURES = [(date, home, away, None, None) for date, home, away, *_ in MATCHES]


def written(header, *templates, matches=MATCHES):
    """Fill each template from each match: {date}, {y}, {m}, {d}, {h}, {a}, {hg}, {ag} and more."""
    lines = [header] if header else []
    for number, (date, home, away, scored, conceded) in enumerate(matches):
        day = np.datetime64(date)
        values = {
            "date": date, "y": date[:4], "yy": date[2:4], "m": date[5:7], "d": date[8:],
            "days": day.astype(int), "unix": day.astype(int) * 86_400 + 54_000, "n": number + 1,
            "h": home, "a": away, "hg": scored, "ag": conceded,
            "hid": ord(home[0]), "aid": ord(away[0]),
            "hr": "DWL"[np.sign(scored - conceded)], "ar": "DLW"[np.sign(scored - conceded)],
            "hp": (1, 3, 0)[np.sign(scored - conceded)],
            "ap": (1, 0, 3)[np.sign(scored - conceded)],
        }  # fmt: skip
        lines += [template.format(**values) for template in templates]
    return "\n".join(lines) + "\n"


def read(source, **options):
    return read_matches(source, Reading(**options))


def rows(source, **options):
    """The matches read, in the form of `MATCHES`."""
    matches = read(source, **options).matches
    return [
        (
            str(date),
            *(matches.teams[team] for team in sides),
            *(None if np.isnan(g) else g for g in goals),
        )
        for date, sides, goals in zip(matches.dates, matches.sides.T, matches.goals.T, strict=True)
    ]
