"""What a player's devices are called."""

# In order, since most browsers also claim to be those further down.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPad": "iPad",
    "iPhone": "iPhone",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def device_name(user_agent: str) -> str:
    """Enough for its owner to tell it from their others, and in no language. Nothing else of the header is kept."""
    found = (next((name for sign, name in table.items() if sign in user_agent), "") for table in (_SYSTEMS, _BROWSERS))
    return ", ".join(filter(None, found))
