"""Cups and seasons, played many times at once. The last axis of every array is the run."""
