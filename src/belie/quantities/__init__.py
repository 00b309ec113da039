"""Numbers, units and dates, parsed into exact values with their precision and spans."""
