"""Whether a model's team is a club's men, and so must not stand in for its women or youth."""

from collections.abc import Sequence

import numpy as np

from footy.api.model import BUNDLED_MODELS, Model
from footy.reading.labels import section_named
from footy.storage.leagues import league_labelled


def is_mens_team(model: Model, team: int, own_labels: Sequence[str]) -> bool:
    """As far as is known: the bundled ratings and the bundled leagues are all the men's.

    A league with one of the files' `own_labels` may have been fitted from these very files.
    """
    if model.name in BUNDLED_MODELS:
        return True
    ratings = model.ratings
    members = np.flatnonzero(ratings.leagues == ratings.leagues[team]).tolist()
    label = ratings.competitions.names[ratings.leagues[team]]
    if label in ("", *own_labels) or section_named(f"{label} {ratings.teams[team]}"):
        return False
    names = [ratings.teams[member] for member in members]
    return league_labelled(label, names, ratings.countries[team : team + 1]) is not None
