"""Could ratings have foreseen the 2006 World Cup? And how do the defaults do on four tournaments?

    footy fetch internationals
    python examples/world_cup_2006.py internationals.csv [shootouts.csv]

Without the shoot-outs, a final that went to penalties counts as half a win for each side.
"""

import logging
import sys

import numpy as np

import footy

logging.getLogger("footy").setLevel(logging.ERROR)
results, shootouts = sys.argv[1], (sys.argv[2:] or [None])[0]


def beside_reality(name, model, **options):
    """Each team's chance of each round, and whether it got there, with the favourites first."""
    forecast = footy.simulate(name, model, **options)
    real = footy.simulate(name, model, 2_000, results=results, shootouts=shootouts)
    chances = forecast.to_frame().set_index("team")[forecast.rounds]
    return chances, real.to_frame().set_index("team").loc[chances.index, real.rounds].round(1)


textbook = footy.fit(results, since="2004-06-09", before="2006-06-09", plain=True)
chances, real = beside_reality("world-cup-2006", textbook, uncertainty=False)
print(f"The textbook fit on the {textbook.matches:,} results of the two years before:")
for place, team in enumerate(chances.index, 1):
    furthest = ["group", *real.columns[real.loc[team] > 0]][-1].replace("_", " ")
    if place <= 10 or real.loc[team, "semi_final"]:
        print(f"{place:3} {team:15} {chances.loc[team, 'winner']:6.1%}   reached: {furthest}")
print(f"Of its three favourites, {real['semi_final'][:3].sum():.0f} reached the semi-finals.")

print("\nThe default fit on all earlier results. Brier scores are over all teams and rounds.")
print("Tournament         Favourite         Winner (place)         Brier   Equal chances")
cups = [each for each in footy.competitions().competitions if not each["to_play"]]
for entry in sorted(cups, key=lambda entry: entry["start"]):
    if entry["clubs"]:
        continue
    chances, real = beside_reality(entry["competition"], footy.fit(results, before=entry["start"]))
    winner, wins = real["winner"].idxmax(), chances["winner"]
    favourite = f"{wins.index[0]} {wins.iloc[0]:.1%}"
    outcome = f"{winner} {wins[winner]:.1%} ({wins.index.get_loc(winner) + 1})"
    brier, equal = (np.mean((guess - real).to_numpy() ** 2) for guess in (chances, real.mean()))
    print(f"{entry['competition']:18} {favourite:17} {outcome:22} {brier:.4f}  {equal:.4f}")
