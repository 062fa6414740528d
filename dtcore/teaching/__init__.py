"""Exercises made from the engine: concepts to play with, practice that is marked, and worksheets."""
