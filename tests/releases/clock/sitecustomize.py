"""Sets the clock of any Python that has this folder on its path."""

import os
import time

import time_machine

if moment := os.environ.get("CLOCK_STOPPED_AT"):
    time_machine.travel(float(moment), tick=False).start()
else:
    time_machine.travel(time.time() - float(os.environ["CLOCK_BEHIND_BY"])).start()
