"""The Roster page and the creature panel."""
