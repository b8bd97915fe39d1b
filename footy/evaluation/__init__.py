"""How good the forecasts and the estimates are."""
