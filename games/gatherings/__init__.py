"""A room of tables: a club night, a convention or a class."""
