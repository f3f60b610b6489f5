"""A course index: how it is assembled, stored and read."""
