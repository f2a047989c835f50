"""Drain, poison, disease and curses: giving them, running their course, and ending them."""
