"""Recordings or captions to timed words."""
