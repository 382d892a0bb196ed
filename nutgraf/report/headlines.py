"""Headlines as the briefing prints them: without a wire's tickers and angle brackets."""

import re

from nutgraf.wordlists import word_set

_BRACKETED = re.compile(r"(?:\b([\w.'’)]{1,40}) ?)?<([A-Z\d.][\w .,&'’/()-]{0,80})(?<! )> ?")
_TICKER = re.compile(r"[A-Z\d]{1,5}")
_WITH_EXCHANGE = re.compile(r"[A-Z\d]{0,6}[a-z]?\.[A-Z]{1,4}")


def without_tickers(headline: str) -> str:
    """BOEING <BA> SAYS becomes BOEING SAYS, and <NOVA> WINS becomes NOVA WINS.

    Only wires write in capitals or name an exchange, so the <T> of any other headline stays.
    """
    if "<" not in headline or "</" in headline:
        return headline

    def plain(found: re.Match[str]) -> str:
        before, inside = found[1], found[2]
        is_listed = _WITH_EXCHANGE.fullmatch(inside)
        if not (is_listed or headline.isupper()):
            return found[0]
        follows_name = before and before.lower() not in word_set("stopwords")
        is_code = follows_name and (is_listed or _TICKER.fullmatch(inside))
        closes = headline.startswith(tuple(",.:;'’"), found.end())
        return " ".join(filter(None, [before, None if is_code else inside])) + " " * (not closes)

    return _BRACKETED.sub(plain, headline).strip()
