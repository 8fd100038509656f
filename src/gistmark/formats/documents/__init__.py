"""Documents in every format that can be imported. `reading.read_documents` is the way in."""
