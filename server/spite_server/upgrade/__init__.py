"""Opening the stores at start: binding them to each other, and bringing over what earlier releases stored."""
