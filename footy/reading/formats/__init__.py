"""One module for each kind of source. Each turns its source into tables."""
