"""The toolkit of Karlis and Ntzoufras (2000): distributions, estimators and tests of fit."""
