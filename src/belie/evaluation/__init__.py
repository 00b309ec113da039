"""Scores of the judge against a corpus."""
