"""Today's page: everyone's games of a date, their points, comparing, and copied wins."""
