"""The Encounters page and its dialog."""
