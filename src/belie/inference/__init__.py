"""The judge: frames, arithmetic, the learned verdict, links and plausibility."""
