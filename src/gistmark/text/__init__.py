"""Documents, spans and units: text that never changes, and ranges over it."""
