from django.contrib.auth import hashers


class Argon2PasswordHasher(hashers.Argon2PasswordHasher):
    """At the least cost that OWASP recommends.

    Django's own takes 100 MB and eight threads, so two sign-ins a second would stall the games.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
