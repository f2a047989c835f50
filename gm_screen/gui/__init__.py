"""The window. It shows what the services give it, and holds no rules and no SQL."""

import builtins

import PySide6  # noqa: F401

# PySide reads the source of every module imported after it, for its `__feature__` switches. We use none.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
