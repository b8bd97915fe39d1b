"""From match files to a league's format, ratings and table, for `season` and `outlook`."""
