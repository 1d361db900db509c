-- Returns 1 if the seat still waits for what it asked.
return still_there(KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]) and 1 or 0
