"""However a list of matches is written down, it reads back the same."""

import csv
import datetime
import io
import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import footy
from tests.reading.helpers import rows

NAMES = [
    "Aton",
    "Bury 04",
    "1. FC Köln",
    "O'Hara's",
    "Fox & Hen",
    "Cole, Upper",
    'The "Saints"',
    "Śląsk",
]
MATCH = st.tuples(
    st.dates(datetime.date(1951, 1, 1), datetime.date(2049, 12, 31)),
    st.permutations(NAMES),
    st.integers(0, 12),
    st.integers(1, 12),
).map(lambda row: (row[0], *row[1][:2], *row[2:]))
MATCHES = st.lists(MATCH, min_size=1, max_size=12, unique_by=lambda row: row[0])
HEADERS = [
    ("Date", "Home", "Away", "HG", "AG"),
    ("datum", "thuisploeg", "uitploeg", "doelpunten thuis", "doelpunten uit"),
    ("match_date", "home_team_name", "away_team_name", "home_score", "away_score"),
]
SPELLINGS = ["%Y-%m-%d", "%d %B %Y", "%a %b %d, %Y", "%Y%m%d", "%d.%m.%Y", "%Y/%m/%d 15:00"]


def as_read(matches):
    return [(str(date), *rest) for date, *rest in matches]


@given(
    MATCHES,
    st.sampled_from(HEADERS),
    st.permutations(range(5)),
    st.sampled_from(",;\t|"),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "Our league\n\n"]),
)
def test_any_table(matches, header, order, delimiter, spelling, ending, title):
    text = io.StringIO()
    table = [header, *((date.strftime(spelling), *rest) for date, *rest in matches)]
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(
        [row[at] for at in order] for row in table
    )
    Path("results.csv").write_bytes((title + text.getvalue()).encode())
    assert rows("results.csv") == as_read(matches)


@given(MATCHES, st.sampled_from(HEADERS))
def test_any_records(matches, header):
    records = [dict(zip(header, row, strict=True)) for row in matches]
    Path("results.json").write_text(json.dumps(records, default=str))
    assert rows(records) == rows("results.json") == as_read(matches)


@given(MATCHES, st.data())
def test_overlapping_files_count_each_match_once(matches, data):
    records = [dict(zip(HEADERS[0], row, strict=True)) for row in matches]
    overlap = data.draw(st.lists(st.sampled_from(records), min_size=1))
    assert sorted(rows([overlap, records])) == sorted(as_read(matches))


@given(
    st.text(alphabet='AB v-:/,;"\n\t012=»[]{}()', max_size=60),
    st.sampled_from(["", "Date,Home,Away,Score\n"]),
)
def test_any_text_is_read_or_refused(text, header):
    Path("results.csv").write_bytes((header + text).encode())
    with suppress(footy.FootyError):
        report = footy.check("results.csv")
        assert 0 < report.played + report.unplayed <= (1 + text.count("\n")) ** 2
