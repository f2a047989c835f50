"""Words any feature, spell or effect from its data, with the figures that this table rolls."""

from gm_screen.text.features.describer import describe, describe_effect, feature_name

__all__ = ["describe", "describe_effect", "feature_name"]
