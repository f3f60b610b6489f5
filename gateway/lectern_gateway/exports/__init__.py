"""An index or a transcript as a file."""
