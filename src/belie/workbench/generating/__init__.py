"""Hypotheses for people to rate, made from context sentences."""
