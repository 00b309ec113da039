"""Checkpoints and the runtime that runs them."""
