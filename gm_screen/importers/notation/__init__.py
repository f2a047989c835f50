"""The text notation of the roster's columns: its readers and its writer."""
