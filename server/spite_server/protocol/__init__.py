"""What clients send and are sent, as types, and the codes of refusals. Pure."""
