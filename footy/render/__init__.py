"""Results as terminal tables, JSON, CSV and plots."""
