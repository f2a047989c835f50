"""The Journal page and the log view."""
