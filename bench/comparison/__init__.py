"""Runs servers under load, side by side. `rig` is the part that any scenario can reuse."""
