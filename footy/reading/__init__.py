"""Match files, in all their shapes, as one set of matches."""
