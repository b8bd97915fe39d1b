"""Feed the parsers damaged input for a while: python scripts/fuzz.py SECONDS [SEED]

Anything but a result or a FootyError is a fault, and so is a slow answer.
"""

import json
import logging
import random
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

import footy

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
FILE = Path(tempfile.mkdtemp(), "input")
RESULTS = """Date,Home,Away,Score,neutral,xG,xG,AvgH,AvgD,AvgA
13/01/2024,Rovers,City,2-1 (1-0),no,1.2,0.4,2.1,3.4,3.6
Feb 3 2024,City,Athletic,(4) 3-3 (2),yes,2.2,1.9,6/5,5/2,9/4
2024-03-09 15:00,Athletic,Rovers,0:1,no,0.3,1.1,+230,+240,+120
45400,"City",Rovers,1 x 1 aet,no,,,,,
"""
TYPED = """= League 2024/25
[Sat Aug/17]
  15.00  Rovers  2-1 (1-0)  City
  City  v  Athletic  3-2 pen. 1-1 a.e.t. (1-1)
24/08/2024 Athletic 0, Rovers 2
"""
RECORDS = """{"matches": [
{"date": "2024-08-17", "team1": "Rovers", "team2": "City", "score": {"ft": [2, 1]}},
{"date": "2024-08-24", "team1": "City", "team2": "Athletic", "score": {"ft": [1, 1]}}]}
"""
PIECES = [
    *"0123456789-–:/.,;\"'()[]{}=#x \t\n\r\0\x1bé²٣１",
    "9" * 30,
    "1e999",
    "nan",
    "-1",
    "W1",
    "T1",
    "null",
    "true",
]
WORLD = footy.load("bundled")


def damaged(text, rng):
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        piece = rng.choice([rng.choice(PIECES), "", text[other : other + 12]])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 3, 12]) :]
    return text


def saved(text):
    FILE.write_text(text, encoding="utf-8")
    return FILE


def fit(text):
    return footy.fit(saved(text))


def predict(text):
    return footy.predict("Rovers", "City", model=saved(text))


fit(RESULTS).save(FILE.with_name("model.json"))
TARGETS = [
    (TYPED, fit),
    (RECORDS, fit),
    (FILE.with_name("model.json").read_text(), predict),
    (RESULTS, lambda text: footy.fit(saved(text), skip_bad_rows=len(text) % 2)),
    ("Home,Away,HG,AG\nA,B,1,0\nB,C,2,2\nC,A,0,3\n", lambda text: footy.season(saved(text), 5)),
    ("11/4", lambda text: footy.markets(rates=(1, 1), odds=[text, "-120", "3.5"])),
    ("total:over:2.25", lambda text: footy.markets(rates=(1, 1), price={text: 2})),
    ("2-1", lambda text: footy.predict(rates=(1, 1), score=text, minute=9, first_leg=text)),
    (
        (FIXTURES / "competition-version-1.toml").read_text(),
        lambda text: footy.simulate(saved(text), WORLD, 5),
    ),
    ((FIXTURES / "model-version-1.json").read_text(), predict),
]

logging.disable()
warnings.simplefilter("error")
rng, end = random.Random(sys.argv[2] if sys.argv[2:] else 0), time.monotonic() + float(sys.argv[1])
faults, tries = {}, 0
while (start := time.monotonic()) < end:
    original, run = rng.choice(TARGETS)
    text, tries = damaged(original, rng), tries + 1
    try:
        json.dumps(run(text).to_dict(), allow_nan=False)
    except footy.FootyError:
        pass
    except Exception:
        faults.setdefault(
            traceback.format_exc(limit=-1).split("\n")[1], (text, traceback.format_exc(limit=-2))
        )
    if time.monotonic() - start > 2:
        faults.setdefault("slow", (text, "Slow."))
for text, fault in faults.values():
    print(repr(text), fault, sep="\n")
print(f"{tries:,} inputs, {len(faults)} faults")
sys.exit(bool(faults))
