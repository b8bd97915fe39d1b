"""Distributions of scores and margins, and what follows from them. Arrays in, arrays out."""
