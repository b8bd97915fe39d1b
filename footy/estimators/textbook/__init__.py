"""The textbook estimate, as `plain` gives it. `sweeps.py` is the whole of the method."""
