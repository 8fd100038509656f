"""What the log says of the methods, their parameters and the people who use them."""
