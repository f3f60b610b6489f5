"""Reads what other platforms hold: manifests, and Opencast."""
