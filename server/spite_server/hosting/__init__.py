"""Running a server: its port, settings, logs and private Redis."""
