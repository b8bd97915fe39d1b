"""What the forecasts of leagues and cups share."""
