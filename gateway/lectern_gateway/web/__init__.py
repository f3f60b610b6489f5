"""Pages, rendered on the server from the operations that the API offers."""
