"""Games that were played on a device, and are handed in afterwards."""
