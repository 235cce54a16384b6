# They need PostgreSQL, so only `make test-postgres` runs them.
collect_ignore = ["postgres"]
