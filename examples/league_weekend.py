"""Fit a league, forecast a match, and measure such forecasts on a past season."""

from pathlib import Path

import footy

RESULTS = Path(__file__).parents[1] / "data" / "football.csv"
ITALY = {"division": "Serie A"}

model = footy.fit(RESULTS, where=ITALY)
print(model.rank(top=5).round(2).to_string(index=False))

forecast = model.predict("Napoli", "Juventus")
print(
    f"\nNapoli {forecast.home_win:.1%}, draw {forecast.draw:.1%}, Juventus {forecast.away_win:.1%}"
)
best = footy.pick("Napoli", "Juventus", model=model).picks[0]
print("For a pool, pick {home_goals}-{away_goals}.".format(**best))

record = footy.backtest(RESULTS, "2016-07-01", where=ITALY)
print(f"RPS in 2016-17: {record.rps:.4f}, against {record.base_rates['rps']:.4f} for base rates.")
