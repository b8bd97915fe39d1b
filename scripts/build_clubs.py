"""Build the table of clubs: python scripts/build_clubs.py OPENFOOTBALL spi_matches.csv

OPENFOOTBALL is a folder with the repositories `clubs` and those that `footy fetch clubs` takes.
The table starts from OpenFootball's club names. It gains the spellings whose matches coincide in
OpenFootball's and FiveThirtyEight's results, and then club_corrections.txt beside this script.
"""

import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from footy.clubs import BUNDLED, OWN_NAME, club_table
from footy.reading.club_names import place_teams
from footy.reading.coinciding import coinciding_names
from footy.reading.countries import country_called
from footy.reading.extras import Extras
from footy.reading.identities import leagues_of, written_countries
from footy.reading.options import Reading
from footy.reading.reader import read_tables
from footy.teams import fold, team_key

HEADER = """\
# Country, club, and the keys of its spellings. A shared key with ! means that club by itself.
# Made by scripts/build_clubs.py from OpenFootball's club names and results (CC0), and the names in
# FiveThirtyEight's club matches (CC BY 4.0).
"""
AFFIX = re.compile(r"\b(a?fc|fk|cf|sc|sk|kf|ac|as|sv|bk|if)\b")
REGULAR_MATCHES = 10  # in one season
MAJOR_MATCHES = 30  # in UEFA's competitions


@dataclass(eq=False)
class Entry:
    country: str
    name: str
    spellings: set[str] = field(default_factory=set)

    @property
    def keys(self):
        return {team_key(name) for name in (self.name, *self.spellings)}


def read_club_file(path):
    """A club's line starts with its name, and is followed by lines of aliases."""
    entries, country = [], country_called(path.parent.name)
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        line = line.partition("#")[0].strip()
        if line.startswith("|"):
            aliases = (re.sub(r"\[.*?\]|\$", "", name).strip() for name in line.split("|"))
            entries[-1].spellings |= set(filter(None, aliases))
        elif line and not line.startswith("=") and not re.search("//|~", line):
            name, *aliases = re.sub(r"^(ii|b)\) *", "", line.partition(",")[0]).split("|")
            entries.append(Entry(country, name.strip(), {each.strip() for each in aliases}))
    return entries


def without_former_clubs(entries):
    """A defunct club, such as "Dax SC (1920-1998)", keeps only names that no other club has."""
    years = re.compile(r" *\(\d{0,4}\??-\d{0,4}\??\)")
    former = [entry for entry in entries if re.search(r"-\d{4}\)", entry.name)]
    for entry in entries:
        entry.name, entry.spellings = (
            years.sub("", entry.name),
            {years.sub("", each) for each in entry.spellings},
        )
    taken = {(entry.country, key) for entry in entries if entry not in former for key in entry.keys}
    for entry in former:
        entry.spellings = {
            name for name in entry.spellings if (entry.country, team_key(name)) not in taken
        }
    return [
        each
        for each in entries
        if each not in former or (each.country, team_key(each.name)) not in taken
    ]


def join(entries, country, names):
    """Make one club of all that have any of these names."""
    keys = set(map(team_key, names))
    found = [entry for entry in entries if entry.country == country and entry.keys & keys]
    if not found:
        entries.append(Entry(country, names[0]))
        found = entries[-1:]
    for other in found[1:]:
        found[0].spellings |= {other.name, *other.spellings}
        entries.remove(other)
    found[0].spellings |= set(names)


def correct(entries):
    for line in Path(__file__).with_name("club_corrections.txt").read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        country, _, rest = line.partition(": ")
        if rest.startswith("not "):
            key = team_key(rest.removeprefix("not "))
            for entry in entries:
                if entry.country == country:
                    entry.spellings = {name for name in entry.spellings if team_key(name) != key}
        else:
            join(entries, country, rest.split(" = "))


def write(entries, played):
    """`played` counts each club's matches in UEFA's competitions."""
    sharing = Counter(key for entry in entries for key in entry.keys)
    lines = []
    for entry in sorted(entries, key=lambda entry: (entry.country, fold(entry.name))):
        is_major = played[entry.country, entry.name] >= MAJOR_MATCHES
        own = {team_key(entry.name), team_key(AFFIX.sub("", fold(entry.name)))} if is_major else ()
        keys = [key + OWN_NAME * (key in own and sharing[key] > 1) for key in sorted(entry.keys)]
        lines.append(f"{entry.country}\t{entry.name}\t{' '.join(keys)}\n")
    (BUNDLED / "clubs.tsv").write_text(HEADER + "".join(lines), encoding="utf-8")
    club_table.cache_clear()


def placed_results(folder, fivethirtyeight):
    files = [
        path
        for path in folder.rglob("*.txt")
        if "clubs" not in path.name and "-full" not in path.name
    ]
    others = pd.read_csv(
        fivethirtyeight, usecols=["date", "league", "team1", "team2", "score1", "score2"]
    )
    others = others[~others.league.str.contains("Women|NWSL")]
    joined = read_tables([*sorted(files), others], Reading(), {}, Extras(measures=False), [])[1]
    leagues = leagues_of(joined)
    return (
        joined,
        leagues,
        place_teams(joined.matches, written_countries(joined), joined.source.codes, leagues),
    )


def add_coinciding(entries, joined, placed):
    matches = joined.matches
    identities = [
        (club.country, club.name) if club else (country, matches.teams[seat.team])
        for seat, club, country in zip(placed.seats, placed.clubs, placed.countries, strict=True)
    ]
    teams = sorted(set(identities))
    known = {(club.country, club.name) for club in placed.clubs if club}
    numbers = {team: at for at, team in enumerate(teams)}
    sides = np.array([numbers[each] for each in identities])[placed.sides]
    numbered = replace(matches, teams=tuple(map(str, teams)), sides=sides)
    is_open = np.array([team not in known for team in teams])
    for pair in coinciding_names(numbered, joined.source.codes, is_open):
        (one_country, one), (other_country, other) = sorted(
            (teams[at] for at in pair), key=lambda team: team not in known
        )
        country = one_country or other_country
        owners = defaultdict(int)
        for entry in entries:
            if entry.country == country and entry.keys & {team_key(one), team_key(other)}:
                owners[entry.name] += 1
        if len(owners) > 1 and known >= {(country, name) for name in owners}:
            print(f"Not joined: {one} and {other} in {country}, as the table has {list(owners)}")
        elif country:
            join(entries, country, [one, other])


def add_regulars(entries, joined, placed):
    """The names with a season in one of OpenFootball's leagues that the table lacks."""
    is_own = joined.source.where(lambda name: name.endswith(".txt"))
    played = np.bincount(placed.sides[:, is_own].ravel(), minlength=len(placed.seats))
    for seat, club, country, count in zip(
        placed.seats, placed.clubs, placed.countries, played, strict=True
    ):
        name = joined.matches.teams[seat.team]
        if count >= REGULAR_MATCHES and country and not club:
            key = team_key(name)
            if not any(each.country == country and key in each.keys for each in entries):
                entries.append(Entry(country, name))


def report_wrong_aliases(joined, placed):
    """Two spellings that play on one day in one competition are two clubs, and need correcting."""
    spellings = defaultdict(set)
    columns = (placed.sides.ravel(), np.tile(joined.matches.dates, 2))
    for at, day in zip(*(each.tolist() for each in columns), strict=True):
        if placed.clubs[at]:
            seat = placed.seats[at]
            spellings[placed.clubs[at].name, seat.context, day].add(joined.matches.teams[seat.team])
    for names in {frozenset(names) for names in spellings.values() if len(names) > 1}:
        print(f"One club in the table, but two on one day: {' and '.join(sorted(names))}")


def main(folder, fivethirtyeight):
    entries = [
        entry for path in sorted(folder.rglob("*.clubs.txt")) for entry in read_club_file(path)
    ]
    entries = without_former_clubs(entries)
    correct(entries)
    write(entries, Counter())
    joined, _, placed = placed_results(folder, fivethirtyeight)
    add_coinciding(entries, joined, placed)
    add_regulars(entries, joined, placed)
    write(entries, Counter())
    joined, leagues, placed = placed_results(folder, fivethirtyeight)
    in_uefa = placed.sides[
        :, leagues.where(lambda name: name.startswith("UEFA") and "Quali" not in name)
    ]
    write(entries, Counter(club[:2] for at in in_uefa.ravel() if (club := placed.clubs[at])))
    report_wrong_aliases(joined, placed)
    print(f"{len(entries):,} clubs.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
