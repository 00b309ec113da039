"""Long work in chunks, here or on a cluster, which resumes after a kill."""
