"""Corpus files to pairs."""
