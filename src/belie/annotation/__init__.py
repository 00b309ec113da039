"""Annotation campaigns in Label Studio."""
