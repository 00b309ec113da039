"""Frozen result types, errors, and the plumbing that every layer shares."""
