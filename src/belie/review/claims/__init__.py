"""Checking the claims of a text against sources."""
