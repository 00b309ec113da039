"""Finding what is wrong with a corpus, and repairing its asymmetric contradictions."""
