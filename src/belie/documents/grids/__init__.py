"""Cells as they are laid out, in any format, turned into tables with headers and labelled rows."""
