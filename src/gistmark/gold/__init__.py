"""Topics, pyramids, labels, and the Gold made from them. Plain frozen data."""
