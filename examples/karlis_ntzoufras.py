"""Reproduce the tables and figures of Karlis and Ntzoufras (2000), beside the published values.

    python examples/karlis_ntzoufras.py [LEAGUES]

LEAGUES is a folder of football-data.co.uk files, such as serie-a/season-9394.csv, for Table 2.
The figures go to the working folder.
"""

import csv
import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import norm

import footy
from footy.distributions import AbsoluteDifference, PoissonDifference


def published(table):
    with (Path(__file__).parent / "published" / f"table-{table}.csv").open() as file:
        return list(csv.DictReader(file))


print("Table 1: APD with equal rates. The report truncates, and its last row is off.")
print("rate    mean (published)    variance (published)")
for row in published(1):
    mean, variance = AbsoluteDifference(float(row["theta"]), float(row["theta"])).stats()
    print(f"{row['theta']}     {mean:.4f} ({row['mean']})      {variance:.4f} ({row['variance']})")

print("\nTable 2: PD's two rates and chi-square, with the published values in brackets.")
for row in published(2) if sys.argv[1:] else []:
    fit = footy.margins(Path(sys.argv[1], row["file"]), cells=(-5, 6)).fits["pd"]
    figures = (f"{fit[key]:7.3f} ({row[key]})" for key in ("theta1", "theta2", "chi_square"))
    print(f"{row['file']:31}", *figures)
if not sys.argv[1:]:
    print("Give a folder of league files to see it.")

print("\nTable 3: winning margins at the 1998 World Cup.")
fits = footy.margins(counts=dict(enumerate([19, 27, 6, 8, 1, 3])), absolute=True, cells=(0, 4)).fits
for key, value in {
    "theta1": 1.517,
    "theta2": 0.531,
    "log_likelihood": -96.83,
    "chi_square": 5.99,
    "p_value": 0.05,
}.items():
    print(f"{key:15} {fits['apd'][key]:8.3f} ({value})")

first, second, third = (Figure((8, 5.5), layout="constrained") for _ in range(3))
first.suptitle("Figure 1: the Poisson difference, and the normal with its mean and variance")
for axes, rates in zip(
    first.subplots(2, 2).flat, [(2, 1.5), (4, 3.5), (5, 2), (20, 15)], strict=True
):
    margin = PoissonDifference(*rates)
    values = np.arange(margin.ppf(0.0005), margin.ppf(0.9995) + 1)
    smooth = np.linspace(values[0], values[-1], 200)
    axes.bar(values, margin.pmf(values), color="#56B4E9")
    axes.plot(smooth, norm.pdf(smooth, margin.mean(), margin.std()), color="black")
    axes.set(title="Rates {} and {}".format(*rates), xlabel="Difference", ylabel="Probability")

second.suptitle("Figure 2: the absolute difference")
for axes, rates in zip(
    second.subplots(2, 2).flat, [(0.5, 0.5), (1.5, 0.5), (3, 3), (6, 1)], strict=True
):
    axes.bar(range(13), AbsoluteDifference(*rates).pmf(range(13)), color="#0072B2")
    axes.set(
        title="Rates {} and {}".format(*rates), xlabel="Absolute difference", ylabel="Probability"
    )

third.suptitle("Figure 3: variance / mean of the absolute difference")
rate, gap = np.meshgrid(np.linspace(0.05, 6, 60), np.linspace(0, 6, 60))
mean, variance = AbsoluteDifference(rate, rate + gap).stats()
axes = third.subplots()
axes.clabel(axes.contour(rate, gap, variance / mean, np.arange(0.9, 2.6, 0.1), cmap="cividis"))
axes.set(xlabel="The smaller rate", ylabel="The gap between the rates")

for number, figure in enumerate((first, second, third), 1):
    figure.savefig(f"figure-{number}.png")
