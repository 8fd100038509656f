"""The functions that `gistmark` exports, one module per command."""
