"""A group's home: its week and its league. Membership is in `accounts/social/`."""
