"""The page in browsers other than the one that tests/browser uses."""
