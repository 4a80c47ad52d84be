"""Arena's speed, as ratios to a baseline that is timed in the same run."""
