"""Each site begins its cookies' names in its own way."""


def site_cookie(jar, name):
    """The value of the cookie whose name ends so, in a mapping of names to values."""
    return jar[max((key for key in jar if key.endswith(name)), key=len)]
