"""Refit the bundled international ratings: python scripts/refit_bundled.py internationals.csv"""

import sys

import footy
from footy.clubs import BUNDLED
from footy.storage import model_file

model = footy.fit(sys.argv[1])
credited = model.summary._replace(source="martj42/international_results (CC0)")
model_file.save(
    BUNDLED / "internationals.json", model_file.Stored(model.ratings, model.certainty, credited)
)
print(f"Refitted on {model.matches:,} matches, to {model.summary.last_date}.")
