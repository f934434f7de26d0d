"""Stops the clock of any Python that has this folder on its path."""

import os

import time_machine

time_machine.travel(float(os.environ["CLOCK_STOPPED_AT"]), tick=False).start()
