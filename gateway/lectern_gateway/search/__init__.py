"""Finds moments by their words and their meaning."""
