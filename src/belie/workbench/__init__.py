"""Convert, audit, repair, translate, augment and generate corpora."""
