"""The creature editor. Each tab describes its rows from the draft, and `form_view.py` shows them."""
