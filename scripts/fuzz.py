"""Feed the parsers damaged input: python scripts/fuzz.py CPU_SECONDS [SEED [TARGETS]]

Anything but a result or a FootyError is a fault, and so is a slow answer. TARGETS is a pattern for
the targets' names. Each fault's input is kept in the folder that is printed first; so is the
latest input, in case a library ends the process.
"""

import gzip
import io
import json
import logging
import os
import random
import re
import resource
import signal
import sys
import tarfile
import tempfile
import time
import tomllib
import traceback
import warnings
import zipfile
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path

import pandas as pd

import footy
from footy.cli.main import run
from footy.storage.archives import match_files

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
FOLDER = Path(tempfile.mkdtemp(prefix="footy-fuzz-"))
FILE = FOLDER / "input"
SLOW = 4  # CPU seconds
MEMORY = 6_000_000_000

RESULTS = """Date,Home,Away,Score,neutral,xG,xG,AvgH,AvgD,AvgA
13/01/2024,Rovers,City,2-1 (1-0),no,1.2,0.4,2.1,3.4,3.6
Feb 3 2024,City,Athletic,(4) 3-3 (2),yes,2.2,1.9,6/5,5/2,9/4
2024-03-09 15:00,Athletic,Rovers,0:1,no,0.3,1.1,+230,+240,+120
45400,"City",Rovers,1 x 1 aet,no,,,,,
"""
LEAGUE = """Season,League,Country,Round,Date,Home,Away,HG,AG,Status,home_rest,away_rest
2024-25,Coast,Wales,1,2024-08-17,Rovers,City,1,0,FT,3,4
2024-25,Coast,Wales,2,2024-08-24,City,Athletic,2,2,FT,7,2
2024-25,Coast,Wales,3,2024-08-31,Athletic,Rovers,1,3,FT,5,6
2024-25,Coast,Wales,4,2024-09-07,City,Rovers,2,1,FT,4,4
2024-25,Coast,Wales,5,2024-10-14,Athletic,City,1,1,FT,2,7
2024-25,Coast,Wales,6,2024-10-21,Rovers,Athletic,,,postponed,,
"""
FOOTBALL_TXT = """= League 2024/25
» Matchday 1
[Sat Aug/17]
  15.00  Rovers  2-1 (1-0)  City
  City  v  Athletic  3-2 pen. 1-1 a.e.t. (1-1)
24/08/2024 Athletic 0, Rovers 2
"""
TYPED = "17 Aug 2024\nRovers 3-1 City (Ash 2)\nCity v Athletic 0-1\nAthletic 2, Rovers 2\n"
RECORDS = """{"name": "League 2024/25", "matches": [
{"date": "2024-08-17", "team1": "Rovers", "team2": "City", "score": {"ft": [2, 1]}},
{"date": "2024-08-24", "team1": "City", "team2": "Athletic", "score": {"ft": [1, 1]}}]}
"""
GRID = "Home \\ Away,ROV,CIT,ATH\nRovers,—,2-1,0-0\nCity,1-3,—,\nAthletic,2-2,a,—\nSource: us\n"
LOGS = [
    "Date,Team,Opponent,Venue,GF,GA\n2024-08-17,Rovers,City,Home,2,1\n"
    "2024-08-17,City,Rovers,Away,1,2\n2024-08-24,City,Athletic,Neutral,1,1\n",
    "Team,Opponent,Result\nRovers,@ City,W 2-1\nCity,Athletic,L 0-1\nAthletic,Rovers (A),D 1-1\n",
    "match_id,team,goals\n1,Rovers,2\n1,City,1\n2,City,1\n2,Athletic,1\n",
]
PIECES = [
    *"0123456789-–:/.,;\"'()[]{}=#@%+|x \t\n\r\0\x1bé²٣１",
    *["9" * 30, "9" * 5_000, "1e999", "1e-320", "nan", "inf", "-1", "W1", "T1", "null", "true"],
    "\\ud800",
]
VALUES = [0, 1, 2, 3, -1, 99, 0.5, 1e-300, 1e300, 10**30, 10**400, True, False, "", "1-2", [], {}]
rng = random.Random(sys.argv[2] if sys.argv[2:] else 0)


def damaged(data):
    """A few edits to text or bytes. Text has whole words replaced too, so that it still parses."""
    if isinstance(data, str) and rng.random() < 0.4:
        words = re.split(r"(\w+)", data)
        for _ in range(rng.randint(1, 3)):
            words[rng.randrange(len(words))] = rng.choice(rng.choice([words, PIECES]))
        return "".join(words)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = rng.choice(PIECES) if isinstance(data, str) else rng.randbytes(1)
        piece = rng.choice([new, data[:0], data[other : other + 12]])
        length = rng.choice([0, 0, 1, 3, 12]) if isinstance(data, str) else len(piece)
        data = data[:at] + piece + data[at + length :]
    return data


def entries_of(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from entries_of(tree[key])


def altered(text, parse=json.loads, write=json.dumps):
    """Mostly still valid JSON or TOML, with a value dropped, replaced or copied from elsewhere."""
    if rng.random() < 0.2:
        return damaged(text)
    tree, original = parse(text), list(entries_of(parse(text)))
    for _ in range(rng.randint(1, 2)):
        parent, key = rng.choice(list(entries_of(tree)) or [({0: 0}, 0)])
        alike = [each[at] for each, at in original if type(each[at]) is type(parent[key])]
        value = rng.choice(rng.choice([VALUES, alike or VALUES]))
        if rng.random() < 0.2:
            del parent[key]
        else:
            parent[key] = parse(write({"copy": value}))["copy"]
    return write(tree)


def toml(value, is_top=True):
    if isinstance(value, dict):
        pairs = [f"{json.dumps(key)} = {toml(each, False)}" for key, each in value.items()]
        return "\n".join(pairs) if is_top else f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(toml(each, False) for each in value)}]"
    return json.dumps(value) if isinstance(value, str | bool) else str(value)


def altered_toml(*paths):
    return altered(rng.choice(paths).read_text(), tomllib.loads, toml)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", rng.choice([0, 8, 12, 14])) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def damaged_zip(members):
    """Damage the archive itself, or one of the texts in it."""
    if rng.random() < 0.3:
        return damaged(zipped(members))
    name = rng.choice([*members, *(name for name in members if re.search("sheet|content", name))])
    return zipped(members | {name: damaged(members[name])})


def damaged_tar():
    buffer, content = io.BytesIO(), FOOTBALL_TXT.encode()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        member = tarfile.TarInfo("top/2024-25/league.txt")
        member.size = len(content)
        fields = ["path", "size", "mtime", "GNU.sparse.map", "GNU.sparse.size", "hdrcharset"]
        member.pax_headers = {rng.choice(fields): damaged(rng.choice([member.name, "12"]))}
        archive.addfile(member, io.BytesIO(content))
    plain = buffer.getvalue()
    if rng.random() < 0.2:
        return damaged(gzip.compress(plain))
    return gzip.compress(rng.choice([plain, damaged(plain[:2_048]) + plain[2_048:]]))


def xlsx_members(frame):
    frame.to_excel(buffer := io.BytesIO(), index=False)
    with zipfile.ZipFile(buffer) as book:
        return {name: book.read(name).decode() for name in book.namelist() if "theme" not in name}


def ods_members(text):
    cell = '<table:table-cell office:value-type="string" table:number-columns-repeated="1">'
    rows = "".join(
        '<table:table-row table:number-rows-repeated="1">'
        + "".join(f"{cell}<text:p>{each}</text:p></table:table-cell>" for each in line.split(","))
        + "</table:table-row>"
        for line in text.splitlines()
    )
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": '<office:document-content><table:table table:name="Results">'
        f"{rows}</table:table></office:document-content>",
    }


def fit():
    footy.check(FILE, skip_bad_rows=FILE.stat().st_size % 2 == 0).to_dict()
    return footy.fit(FILE)


def use_model():
    model = footy.load(FILE)
    json.dumps(footy.rank(model=model).to_dict(), allow_nan=False)
    return footy.predict(model.teams[0], model.teams[-1], model=model)


def option(sample, *arguments):
    """A target for the value of a command's last option."""

    def command():
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            try:
                run([*arguments[:-1], f"{arguments[-1]}={FILE.read_bytes().decode()}"])
            except SystemExit as end:
                if end.code:
                    raise footy.FootyError("refused") from None

    return lambda: damaged(sample).replace("\0", ""), command


def targets():
    """For each name, what makes an input and what reads it from `FILE`."""
    Path("league.csv").write_text(LEAGUE)
    footy.fit("league.csv", covariate="rest").save("model.json")
    frame = pd.read_csv("league.csv", parse_dates=["Date"])
    world, clubs = footy.load("bundled"), footy.load("clubs")
    xlsx, ods = xlsx_members(frame), ods_members(LEAGUE)
    bundled, release = ROOT / "footy" / "bundled", FIXTURES / "release-0.1.0"
    cups = [*sorted(ROOT.glob("examples/*.toml")), *sorted(bundled.glob("competitions/[aenw]*"))]
    old_cups = [FIXTURES / "competition-version-1.toml", *sorted(release.glob("[ek]*.toml"))]
    leagues = sorted(bundled.glob("leagues/*.toml"))
    for size in (10, 12, 14, 16, 18, 20, 24):
        rows = (f"2024-08-17,Club {at},Club {(at + 1) % size},{at % 3},1\n" for at in range(size))
        Path(f"{size}.csv").write_text("Date,Home,Away,HG,AG\n" + "".join(rows))

    def league():
        size = min(re.findall(r'teams"? = (1[02468]|2[04])\b', FILE.read_text()), default=12)
        return footy.season(f"{size}.csv", 5, rules=FILE)

    markets, match = ("markets", "--rates", "1.5", "1"), ("predict", "Rovers", "City")
    season = ("season", "league.csv", "--runs", "5")
    backtest = ("backtest", "league.csv", "--from=2024-10-01")
    return {
        "csv": (partial(damaged, RESULTS), fit),
        "csv season": (partial(damaged, LEAGUE), lambda: footy.season(FILE, 5)),
        "csv utf-16": (partial(damaged, LEAGUE.replace(",", "\t").encode("utf-16")), fit),
        "csv headless": (partial(damaged, "A,B,1,0\nB,C,2,2\nC,A,0,3\n"), fit),
        "football.txt": (partial(damaged, FOOTBALL_TXT), fit),
        "typed lines": (partial(damaged, TYPED), fit),
        "json": (partial(altered, RECORDS), fit),
        "json columns": (partial(altered, frame.to_json(date_format="iso")), fit),
        "json lines": (
            partial(damaged, frame.to_json(orient="records", lines=True, date_format="iso")),
            fit,
        ),
        "grid": (partial(damaged, GRID), fit),
        "team log": (lambda: damaged(rng.choice(LOGS)), fit),
        "gzip": (partial(damaged, gzip.compress(LEAGUE.encode(), mtime=0)), fit),
        "zip": (partial(damaged_zip, {"a.csv": LEAGUE, "é/b.txt": TYPED}), fit),
        "xlsx": (partial(damaged_zip, xlsx), fit),
        "ods": (partial(damaged_zip, ods), fit),
        "xls": (partial(damaged, (ROOT / "tests/reading/results.xls").read_bytes()), fit),
        "parquet": (partial(damaged, frame.to_parquet()), fit),
        "aliases": (
            partial(damaged, "old,new\nRovers,Rovers FC\nCity,Town\n"),
            lambda: footy.check("league.csv", aliases=FILE),
        ),
        "archive": (damaged_tar, lambda: match_files(FILE.read_bytes(), range(2020, 2030))),
        "competition 1": (partial(altered_toml, *old_cups), lambda: footy.simulate(FILE, world, 5)),
        "competition 2": (partial(altered_toml, *cups), lambda: footy.simulate(FILE, world, 5)),
        "competition of clubs": (
            partial(altered_toml, bundled / "competitions" / "champions-league-2026-27.toml"),
            lambda: footy.simulate(FILE, clubs, 5),
        ),
        "competition league": (partial(altered_toml, *leagues), league),
        "model 1": (partial(altered, (FIXTURES / "model-version-1.json").read_text()), use_model),
        "model 2": (partial(altered, Path("model.json").read_text()), use_model),
        "--price": option("total:over:2.25=11/4", *markets, "--price"),
        "--combine": option("result:home,handicap:away:+1.5", *markets, "--combine"),
        "--points": option("exact=4,margin=3,close=1", "pick", *markets[1:], "--points"),
        "--score": option("2-1", "predict", *markets[1:], "--minute=9", "--score"),
        "--first-leg": option("2-1", "predict", *markets[1:], "--first-leg"),
        "--covariate": option("rest=3,4.5", *match, "--model=model.json", "--covariate"),
        "--adjust": option("Brazil:attack=-15%", "predict", "Brazil", "Spain", "--adjust"),
        "--suppose": option("Rovers 2-0 Athletic", *season, "--suppose"),
        "--deduct": option("Rovers=8", *season, "--deduct"),
        "--compare": option("family=poisson half-life=300", *backtest, "--compare"),
    }  # fmt: skip


class TooSlow(BaseException):
    pass


def interrupt(*_):
    raise TooSlow


def attempt(read):
    """Whether the input was accepted."""
    signal.setitimer(signal.ITIMER_PROF, SLOW)
    try:
        with suppress(footy.FootyError):
            result = read()
            if hasattr(result, "to_dict"):
                json.dumps(result.to_dict(), allow_nan=False)
                str(result)
            return True
        return False
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main():
    print(FOLDER, flush=True)
    os.chdir(FOLDER)
    logging.disable()
    warnings.simplefilter("error")
    signal.signal(signal.SIGPROF, interrupt)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    pattern = sys.argv[3] if sys.argv[3:] else ""
    chosen = {name: target for name, target in targets().items() if re.search(pattern, name)}
    spent, tries, accepted, faults = dict.fromkeys(chosen, 0.0), Counter(), Counter(), set()
    while sum(spent.values()) < float(sys.argv[1]):
        name, start = min(spent, key=spent.get), time.process_time()
        make, read = chosen[name]
        data = make()
        FILE.write_bytes(data.encode() if isinstance(data, str) else data)
        tries[name] += 1
        try:
            accepted[name] += attempt(read)
        except KeyboardInterrupt:
            break
        except BaseException as error:  # a panic in a Rust library is no Exception
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if frame.filename.startswith(str(ROOT))][-1]
            if (place := (type(error), own.filename, own.lineno)) not in faults:
                faults.add(place)
                kept = FILE.rename(f"fault-{len(faults)}")
                print(f"{kept}, {name}: {error!r:.200}\n  {own.filename}:{own.lineno}", flush=True)
        spent[name] += time.process_time() - start
    for name in chosen:
        print(f"{name}: {tries[name]:,} inputs, {accepted[name]:,} accepted")
    print(f"{tries.total():,} inputs, {len(faults)} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
