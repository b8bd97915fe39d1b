"""The default estimator: ratings that move in time. Start at `estimator.py`."""
