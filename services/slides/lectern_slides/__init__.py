"""Finds slides in video, reads decks, and ties both to a lecture's time."""
