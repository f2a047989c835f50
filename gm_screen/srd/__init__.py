"""Names and SRD figures read from `resources`, for the rules, the importers and the wording alike."""
