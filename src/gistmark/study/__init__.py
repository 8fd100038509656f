"""Work over many topics."""
