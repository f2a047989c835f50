"""The interpreter of features, and the triggers that set them off.

A step can deal damage or attack, which fires triggers, which play steps. So `interpreter`, `triggers` and
`combat.attacks` import each other as modules, and `triggers.MOST_NESTED` bounds the recursion.
"""
