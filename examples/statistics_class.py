# %% [markdown]
# # Are goals Poisson?
#
# A lesson on fitting a model of counts, testing it on new data, and reading its residuals.
# Run it cell by cell, from this folder or the one above, or all at once as a script.

# %%
from pathlib import Path

import pandas as pd
from scipy import stats

import footy

HERE = Path(globals().get("__file__", "lesson")).resolve().parent  # a notebook has no __file__
RESULTS = (HERE if (HERE / "data").is_dir() else HERE.parent) / "data" / "football.csv"
ITALY = {"division": "Serie A"}

# %% [markdown]
# ## One rate for everybody
#
# A Poisson count's variance equals its mean. Does that hold for home goals?

# %%
goals = pd.read_csv(RESULTS).query("division == 'Serie A'").home_score.dropna().astype(int)
counts = goals.value_counts().sort_index().to_frame("observed")
counts["poisson"] = len(goals) * stats.poisson.pmf(counts.index, goals.mean())
print(f"Mean {goals.mean():.2f}, variance {goals.var():.2f}")
print(counts.round(1))

# %% [markdown]
# ## A rate for each side in each match
#
# Teams differ. A side's rate is its attack, times its opponent's defence, times any home advantage.

# %%
model = footy.fit(RESULTS, where=ITALY, family="poisson")
print(model)

# %%
footy.plot(model.predict("Napoli", "Juventus"))

# %% [markdown]
# ## Matches that the model has not seen
#
# Forecast the last season, refitting each month. A lower ranked probability score (RPS) is better.

# %%
tested = footy.backtest(RESULTS, "2016-07-01", every="month", where=ITALY, family="poisson")
print(tested)

# %%
footy.plot(tested)

# %% [markdown]
# ## Residuals
#
# If the model is right, Pearson residuals have mean 0 and variance 1, the two sides' are
# uncorrelated, and draws come as often as forecast.

# %%
residuals = tested.residuals()
pearson = residuals[["home_goals_pearson", "away_goals_pearson"]]
print(pearson.agg(["mean", "var", "sem"]).round(2))
print(f"Correlation: {pearson.corr().iloc[0, 1]:.2f}")
draws = stats.ttest_1samp(residuals.draw_residual, 0)
print(f"Draws minus forecast: {residuals.draw_residual.sum():+.1f}, p = {draws.pvalue:.2f}")

# %%
surprises = residuals.nlargest(5, "rps")
print(surprises[["date", "home", "away", "home_goals", "away_goals", "rps"]].round({"rps": 3}))

# %% [markdown]
# ## Exercises
#
# 1. Backtest with `family="negative-binomial"`. Does the residuals' variance move towards 1?
# 2. Sum `home_goals_residual` by `home`. Do teams differ by more than chance would make them?
# 3. Repeat the test of draws for each division. How should five tests change your threshold?
