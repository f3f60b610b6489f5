"""Timed words to sentences, tags, lemmas, term mentions and passage vectors."""
