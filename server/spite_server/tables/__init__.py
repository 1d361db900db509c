"""The live table: seats, audience, presence, duties, and the booking of results."""
