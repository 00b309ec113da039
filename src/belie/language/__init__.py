"""Sentences, words and negation. Each language's knowledge is data under ``data/``."""
