"""Rest, medicine and the course of healing."""
