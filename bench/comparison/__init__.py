"""Runs servers under load, side by side. Any scenario can reuse `harness`."""
