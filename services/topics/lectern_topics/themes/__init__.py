"""Labels segments of text with the themes that a user describes by seed terms."""
