"""Bounds far above real use. They turn a slip of the finger into a refusal instead of a hang."""

DICE = 1000
SIDES = 1000
BONUS = 999
AMOUNT = 99_999
EXPERIENCE = 999_999_999
LEVEL = 200
ABILITY = 200
DAYS = 3650
COPIES = 200
ATTACKS = 30
SLOT = 9
CURES = 50
MONTHS = 60
YEAR = 999_999
ROUNDS = 9999
NAME_LENGTH = 80
FILE_BYTES = 50 * 1024 * 1024
