"""Refit the bundled international ratings: python scripts/refit_bundled.py internationals.csv"""

import sys
from dataclasses import replace

import footy
from footy.teams import BUNDLED

model = footy.fit(sys.argv[1])
credited = replace(model.summary, source="martj42/international_results (CC0)")
replace(model, summary=credited).save(BUNDLED / "internationals.json")
print(f"Refitted on {model.matches:,} matches, to {model.summary.last_date}.")
