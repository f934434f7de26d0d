"""Puts Django's clock ahead by the seconds in a file, if this folder is on Python's path."""

import datetime
import os
from pathlib import Path

from django.utils import timezone

true_now, ahead = timezone.now, Path(os.environ["CLOCK_AHEAD_FILE"])
timezone.now = lambda: true_now() + datetime.timedelta(seconds=float(ahead.read_text()))
