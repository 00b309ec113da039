"""Files to statements in context."""
