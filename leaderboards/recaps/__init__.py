"""A group's week in a few lines, to pass on. It shows no card and no move."""
