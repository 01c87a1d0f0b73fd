"""Scenarios that show how one server behaves as it grows."""
