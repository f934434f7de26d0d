"""What every way of competing shares: attempts and their orders, secrecy, and the registry."""
