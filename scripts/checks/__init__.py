"""Shared code for the check-* scripts. It uses only the standard library."""
