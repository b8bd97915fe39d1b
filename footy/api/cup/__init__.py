"""From a cup's file and its results to what `simulate` plays."""
