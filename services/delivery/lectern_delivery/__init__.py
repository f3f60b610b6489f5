"""Measures how a lecture is spoken and how it uses its slides."""
