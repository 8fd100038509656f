"""Whether a text expresses an SCU."""
