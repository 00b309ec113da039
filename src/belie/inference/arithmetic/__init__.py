"""Proofs by arithmetic. Numbers are compared exactly; the model only decides what they count."""
