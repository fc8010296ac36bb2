"""What the rules of this folder share."""

FRIDAY = 4

def weekday(seconds):
    """Returns the day of the week in UTC, from 0 for Monday."""
    return (seconds // 86400 + 3) % 7

def mentions(value, words):
    """Returns the first of the words in a value, as a match that can be reported, or None."""
    return re.search(r"(?i)\b(%s)\b" % "|".join([re.escape(word) for word in words]), value)
