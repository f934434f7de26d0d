"""The ways out of the site. Each imports its library on first use, since those load slowly."""
