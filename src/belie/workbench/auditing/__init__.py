"""The checks of a corpus audit, which repair shares."""
