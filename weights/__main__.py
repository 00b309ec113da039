"""Rebuild every fitted weight that belie ships: BELIE_DATA=FOLDER python -m weights"""

import subprocess
import sys

# Each reads with the weights of those before it.
STEPS = ("fit_arithmetic", "fit_judge", "fit_adapters", "fit_prose", "fit_figures", "fit_claims")

for step in STEPS:
    print(f"weights.{step}", flush=True)
    subprocess.run([sys.executable, "-m", f"weights.{step}"], check=True)
