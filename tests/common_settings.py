"""What the tests change in the site's own settings, at either speed."""

import os

os.environ.update(SECRET_KEY="only for the tests")

from spider_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Saves each test client a scan of the static files.
WHITENOISE_AUTOREFRESH = True
# No test may reach a real one. This name can't exist, and a stand-in puts its own here.
PUSH_SERVICES = ["push.invalid"]
