"""The Roster page, the creature panel and the editor."""
