"""Lower bounds on sample complexity."""
