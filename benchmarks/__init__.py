"""Ratios from one run. The method is in docs/speed.md."""
