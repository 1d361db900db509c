"""The page: ES modules, CSS and locales, served as they are."""
