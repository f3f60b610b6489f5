"""A course to its vocabulary, terms, topics and chapters."""
