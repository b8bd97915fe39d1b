"""From matches to ratings."""
