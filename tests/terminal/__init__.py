"""`cardrules play` and `cardrules resume`, as a person meets them."""
