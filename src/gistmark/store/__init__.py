"""The project file: one SQLite database, changed only by logged edits."""
