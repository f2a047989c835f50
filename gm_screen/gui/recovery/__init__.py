"""The Recovery page, and the dialogs of rest and treatment."""
