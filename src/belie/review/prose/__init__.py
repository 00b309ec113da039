"""Contradictions between sentences: cheap filters first, then the checkpoint."""
