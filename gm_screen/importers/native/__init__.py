"""Readers of the files that the program itself writes, and of spreadsheets."""
