"""Makes recordings playable in a browser."""
