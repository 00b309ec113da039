"""Arithmetic that a sentence does itself: its changes, shares, sums, products, counts and dates."""
