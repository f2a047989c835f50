"""Widgets and dialog bases that the pages share. They know no feature."""
