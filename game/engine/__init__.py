"""The rules of Spider, on plain immutable values. Standard library only."""
