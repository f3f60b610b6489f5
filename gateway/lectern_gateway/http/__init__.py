"""The HTTP API, and a client for it. Both are made from one table of routes."""
