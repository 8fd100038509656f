"""One module for each kind of sheet, named after it. These are stored formats.

Each gives `SUBJECT`, the table that the sheet is about (or None, for subject 0); `SHAPES`, the form
of each entry by its key or its key's prefix; and optionally `check(project, sheet, entries)`, which
runs before an edit is written.
"""
