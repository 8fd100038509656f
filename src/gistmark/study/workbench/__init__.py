"""What the pages of the workbench show, as plain data."""
