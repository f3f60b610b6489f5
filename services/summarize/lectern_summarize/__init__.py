"""Chooses and writes the sentences of outlines, notes and answers."""
