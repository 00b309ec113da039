"""Long work in chunks, which resumes after a kill."""
