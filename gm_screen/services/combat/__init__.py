"""Fights: initiative, turns, attacks, spells and conditions."""
