"""Faults, failover and deployment, with real programs on loopback. Run `scripts/setup ops` first."""
