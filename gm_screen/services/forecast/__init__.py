"""The fight forecast: one fight played many times over, by the services that play it at the table."""
