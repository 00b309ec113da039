"""Scanning documents for contradictions, and checking claims against them."""
