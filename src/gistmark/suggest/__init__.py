"""Methods that score units, highlight or dim them, and say why. One module each."""
