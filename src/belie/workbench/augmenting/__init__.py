"""New pairs about numbers, whose labels follow from how they are made."""
