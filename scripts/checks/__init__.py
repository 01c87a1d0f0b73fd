"""What the check-* scripts share. Standard library only."""
