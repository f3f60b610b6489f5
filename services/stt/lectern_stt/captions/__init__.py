"""Caption files of every kind to timed words."""
