"""Plumbing that knows no model. Every other package may import it."""
