"""The yardstick for the path of a move: a stock DRF view that locks, inserts and updates one row.

It is a Django project of its own, with the middleware that `startproject` gives.
"""
