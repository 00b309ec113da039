"""Arithmetic inside one table: totals, changes, shares and ratios."""
