"""The Lettrines tab's state: the open collection, the query and what is shown."""
