"""Signing in through an OpenID provider or an LMS."""
