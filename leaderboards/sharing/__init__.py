"""A daily's result to pass on: as text, a page and a picture. None shows a card or a move."""
