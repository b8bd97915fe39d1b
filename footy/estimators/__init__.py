"""Estimators behind one protocol: the default, the textbook one, and Elo."""
