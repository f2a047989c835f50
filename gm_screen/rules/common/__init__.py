"""Rules that both rule sets share."""
