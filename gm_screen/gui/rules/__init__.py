"""The Tables and Rulings pages, and the homebrew editors."""
