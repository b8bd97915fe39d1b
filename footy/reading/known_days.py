"""Settle dates that a file leaves open, from when its competition is played."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from footy.arrays import Bools, Dates
from footy.reading.dates import NO_DATE, ReadDates


class KnownDays(NamedTuple):
    """A competition runs from `first` to `last`. `match_days` are those of any listed fixtures."""

    name: str
    first: np.datetime64
    last: np.datetime64
    match_days: Dates

    def holds(self, dates: Dates) -> Bools:
        return np.asarray((dates >= self.first) & (dates <= self.last))

    def with_years(self, read: ReadDates) -> Dates:
        """Each date that lacks a year gets the only one that fits, or else is NaT."""
        years = np.arange(self.first.astype("M8[Y]"), self.last.astype("M8[Y]") + 1)[:, None]
        months = read.dates.astype("M8[M]")
        own_months = years + (months - months.astype("M8[Y]"))
        choices = own_months + (read.dates - months)
        fits = self.holds(choices) & (choices.astype("M8[M]") == own_months)  # mind 29 February
        only = choices[fits.argmax(axis=0), np.arange(len(months))]
        return np.where(read.lacks_year, np.where(fits.sum(axis=0) == 1, only, NO_DATE), read.dates)

    def only_fitting(self, readings: Mapping[str, ReadDates]) -> str | None:
        """The one order that puts every date within the competition, or else on a match day."""
        is_date = np.any([~np.isnat(read.dates) for read in readings.values()], axis=0)
        dates = {order: self.with_years(read)[is_date] for order, read in readings.items()}
        fitting = [order for order, own in dates.items() if self.holds(own).all()]
        if len(fitting) > 1:
            fitting = [order for order in fitting if np.isin(dates[order], self.match_days).all()]
        return fitting[0] if len(fitting) == 1 else None
