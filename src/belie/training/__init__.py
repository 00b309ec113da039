"""Fitting models and heads to a corpus."""
