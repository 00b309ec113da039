"""Figures in prose and tables: what each measures, and whether they agree."""
