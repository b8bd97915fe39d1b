"""What footy saves and downloads: models, competitions and results."""
