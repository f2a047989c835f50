"""Words drain, poisons, diseases and curses: their steps, and how far one has got."""
