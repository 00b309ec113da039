"""The `belie corpus` commands, one a file."""
