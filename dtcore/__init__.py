"""Decision trees, with the working kept. To read the algorithm, start at `criteria`, then `builder`."""

from dtcore.fitting import grow, solve
from dtcore.messages import InputError
from dtcore.reading import read_table
from dtcore.table import Table
from dtcore.tree import Node, Tree

__all__ = ["InputError", "Node", "Table", "Tree", "grow", "read_table", "solve"]
