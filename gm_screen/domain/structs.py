"""`replace` for msgspec's structs, which all values here are: they cost far less than dataclasses."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # Only under this name does mypy check the names and types of the changes.
    from dataclasses import replace
else:
    from msgspec.structs import replace
