"""The attack dialog."""
