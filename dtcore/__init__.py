"""Decision trees, with the working kept."""

from dtcore.messages import InputError
from dtcore.table import Table

__all__ = ["InputError", "Table"]
