"""Distributions built on Poisson differences, with scipy's method names."""
