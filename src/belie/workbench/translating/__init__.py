"""Translating a corpus, and flagging what the translation broke."""
