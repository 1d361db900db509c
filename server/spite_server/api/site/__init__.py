"""The page as it is served: its files, and the HTML of each address."""
