"""Speed, each figure beside its baseline. `python3 dev.py bench` runs them all."""
