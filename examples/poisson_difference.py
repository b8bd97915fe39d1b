"""A first lesson on the Poisson difference, in notebook cells."""

# %% The margin of a match is the difference of two Poisson counts.
from footy.distributions import BivariatePoisson, PoissonDifference, fit_pd, fit_zpd, pd_moments

margin = PoissonDifference(1.5, 1.1)
print(f"Win {margin.sf(0):.1%}, draw {margin.pmf(0):.1%}, loss {margin.cdf(-1):.1%}")

# %% Two legs add up to another Poisson difference. The other side is at home in the second.
aggregate = margin - PoissonDifference(1.4, 1.2)
print(f"{aggregate} is level {aggregate.pmf(0):.1%} of the time")

# %% Goals that the two sides share cancel, so covariance leaves the margin alone.
for shared in (0.0, 0.5):
    pair = BivariatePoisson(1.5, 1.1, shared)
    print(f"Covariance {shared}: draws {sum(pair.pmf(goals, goals) for goals in range(30)):.1%}")

# %% Margins alone are enough to estimate both rates, by moments or by EM.
sample = margin.rvs(2_000, random_state=1)
print("By moments: {:.2f} and {:.2f}".format(*pd_moments(sample)))
estimate = fit_pd(sample)
for name, value in estimate.parameters.items():
    print(f"By EM: {name} = {value:.2f}, standard error {estimate.standard_errors[name]:.2f}")

# %% Do extra draws earn their parameter? The lower AIC wins.
print(f"AIC without them {estimate.aic:.1f}, with them {fit_zpd(sample).aic:.1f}")
