"""Games in play: tables, their audiences and duties, the CPU's seat and the lobby. No HTTP, and no Redis."""
