"""Events, terms and refusals put into words, through one gettext catalogue. No Qt."""
