"""English words that point back to earlier sentences, found by rules."""
