"""Looking after both stores: their bond, their health, what expires, and backups."""
