"""A referee for networked play."""
