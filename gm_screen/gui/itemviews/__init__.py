"""Qt models, table views and delegates that the pages share."""
