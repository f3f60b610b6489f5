"""Decides which jobs a course needs, releases them, and publishes the result."""
