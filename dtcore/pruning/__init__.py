"""Pruning. A rule changes no tree: it returns its decisions, and `Pruning` carries them out."""
