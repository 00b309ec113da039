"""Corpus files to pairs and back."""
