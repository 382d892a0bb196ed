"""The edits without which a sentence cannot stand alone: markup, connectives and pronouns."""

import re
from collections.abc import Mapping, Sequence

from nutgraf.edits import Edit
from nutgraf.rewriting.clauses import follows_statement
from nutgraf.rewriting.cuts import REPAIR, Cut, Line
from nutgraf.rewriting.lexicon import CUES, NEGATIONS, Phrases, listed
from nutgraf.typesystem import Pronoun

_CONNECTIVES = listed("connectives")
_SET_OFF = Phrases("connectives", "set_off_connectives")
_BARE = Phrases("bare_connectives")
_CONTRACTIONS = ("'d", "'ll", "'re", "'ve")
_IN_SERIES = listed("serial_connectives")
_INNER = listed("inner_connectives")
_CAUSATIVES = listed("causatives")
_BINDING = listed("binding_connectives")
_AUXILIARIES = listed("auxiliaries")
_SAID = {"added": "said", "adds": "says"}
_SUFFIXES = listed("name_suffixes")
_POSSESSIVES = ("his", "its", "their")

_INNER_CUE = CUES["inner_connectives"]
_VIEWS = listed("speech")
_SEQUELS = listed("sequels")
# Without its "Later,", the sentence "Later, police said, he fled" has a comma too many.
_INTERPOSED_SOURCE = re.compile("[TuUJNnP]{1,5}S,(?=[TuUEJ9NnP])")
_FRONTED, _NAMED_SUBJECT = re.compile("R?[GIabw].*"), re.compile(",P+R?[FS]")
_SEQUEL = re.compile(r"[RTJ9KI]{0,4}[Nn]?[RK],")

_MARKUP_START = re.compile(r"\[|!\[|\*|_|`|<|''")
_MARKUP = re.compile(
    r"(?P<gone>!\[[^\[\]]{0,300}\]\([^()\s]{0,2000}\)|\[\d{1,3}\])"
    r"|<(?P<ticker>[A-Z][A-Z0-9.=-]{0,11}[a-z]{0,2}(?:[. ][A-Z]{1,2})?)>"
    r"|\[(?P<link>[^\[\]]{1,300})\]\((?:[^()\s]|\([^()\s]{0,200}\)){0,2000}(?: \"[^\"]{0,200}\")?\)"
    r"|(?<![\w*])(?P<stress>\*{1,3}|_{1,3})(?P<stressed>[^\s*_](?:[^*_]{0,300}[^\s*_])?)(?P=stress)(?![\w*])"
    r"|<(?P<name>[A-Z0-9][^<>]{0,160}[^\s<>])>|(?P<stray><(?=[A-Z][a-z]))"
    r"|(?<!`)`(?P<code>[^`'\s]{1,80})`(?!`)"
    r"|(?P<tex>``|''(?!')|`|(?<=\s)_(?=\s))"
)
_BULLET = re.compile(r"(?:[-*•●▪◦‣>_—]|#{1,6}|--)\s+(?=\S)")
_PLAIN = {"``": '"', "''": '"', "`": "'", "_": "—"}


def markup_in(text: str, begin: int, end: int) -> list[Edit]:
    """The edits that strip Markdown and tickers, and make TeX's quotation marks ordinary."""
    edits = []
    at = begin
    while found := _MARKUP_START.search(text, at, end):
        match = _MARKUP.match(text, found.start(), end)
        at = (match or found).end()
        if not match:
            continue
        start, stop = match.span()
        if match.lastgroup == "tex":
            edits.append(Edit(start, stop, _PLAIN[match[0]], "punctuation"))
        elif match.lastgroup == "stray":
            edits.append(Edit(start, stop, "", "markup"))
        elif match.lastgroup == "gone" or (match["ticker"] and _follows_name(text, begin, start)):
            start -= start > begin and text[start - 1].isspace()
            edits.append(Edit(start, stop, "", "markup"))
        else:
            first, last = match.span(match.lastgroup or 0)
            inner = markup_in(text, first, last)
            edits += [Edit(start, first, "", "markup"), *inner, Edit(last, stop, "", "markup")]
    return edits


def _follows_name(text: str, begin: int, ticker: int) -> bool:
    """After any other word, "<ABC>" is itself the name."""
    before = text[max(begin, ticker - 40) : ticker].split()
    return bool(before) and (not before[-1].islower() or before[-1] in _SUFFIXES)


def strip_markup(line: Line) -> bool:
    """Says whether there was any but punctuation, for its tokens are then no guide to clauses."""
    text = line.reading.text
    edits = markup_in(text, line.begin, line.end)
    if bullet := _BULLET.match(text, line.begin, line.end):
        line.start = min(line.reading.token_at(bullet.end()), line.stop - 1)
        edits.append(Edit(line.begin, bullet.end(), "", "bullet"))
    if not edits:
        return False
    reading = line.reading
    if edits[0].begin == line.begin and edits[0].kind == "markup":
        opening = reading.token_at(edits[0].end)
        if reading.words[opening] in _CONNECTIVES and opening < line.stop:
            line.blame(opening, "connective")
    line.cuts += [
        Cut(REPAIR, edit)
        for edit in edits
        if edit.replacement != "—" or not reading.quoted[reading.token_at(edit.begin)]
    ]
    return any(edit.kind == "markup" and text[edit.end - 1] not in "<>" for edit in edits)


def capitalize(line: Line) -> None:
    """Some wires send a lead in lower case. A name such as "my6sense" stays as it is."""
    word = line.reading.text[line.begin : line.reading.end[line.first]]
    if word.islower() and word.isalpha() and not line.flaw and line.start == line.first:
        line.cuts.append(Cut(REPAIR, Edit(line.begin, line.begin + 1, word[0].upper(), "capital")))


def drop_connectives(line: Line, verbatim: bool) -> None:
    words, shape, start = line.reading.words, line.reading.shape, line.start
    while start < line.close - 2 and (length := _connective_at(line, start)):
        start += length
    if words[start] in _BINDING and words[start + 1] not in ("of", "than"):
        line.blame(start, "connective")
    if start > line.start:
        if verbatim:
            line.blame(line.start, "connective")
        else:
            line.delete(line.start, start, "connective", REPAIR)
            source = _INTERPOSED_SOURCE.match(shape, start, line.close)
            if source and not line.reading.quoted[source.end()]:
                line.delete(source.end() - 1, source.end(), "connective", REPAIR)
        line.start = start
    if verbatim:
        return
    comma = shape.find(",", start, line.close)
    if comma > 0 and comma + 1 < line.close and (length := _SET_OFF.length_at(words, comma + 1)):
        stop = comma + 1 + length
        if stop == line.close:
            if words[comma + 1] in ("however", "though", "too", "for", "meanwhile"):
                line.delete(comma, stop, "connective", REPAIR)
        elif shape[stop] == "," and words[comma + 1] not in _IN_SERIES:
            _drop_between_commas(line, comma, stop)
    if line.cues & _INNER_CUE:
        _drop_inner_connective(line)
    if line.cues & CUES["additions"]:
        _say_for_add(line)


def _drop_between_commas(line: Line, first: int, last: int) -> None:
    """One of the two commas stays if a phrase or a clause ends there."""
    reading, shape = line.reading, line.reading.shape
    has_opener = shape[line.start] in "IabwGdRO"
    has_verb = "F" in shape[line.start : first]
    is_open = shape[first - 1] == "C" or (
        reading.words[first - 1] in _AUXILIARIES and shape[line.start] not in "abw"
    )
    if is_open or shape[last + 1] in "FShdOVb" or not (has_opener or has_verb):
        line.delete(first, last + 1, "connective", REPAIR)
        return
    # In "won prizes, though, sadly, not the first", the contrast lies within the sentence.
    joins = shape[last + 1] in "TUuEP" or reading.has(NEGATIONS, last, line.close)
    if not (has_verb and joins) or shape[line.start] in "abw" or shape[last + 1] == "C":
        line.delete(first, last, "connective", REPAIR)


def _connective_at(line: Line, token: int) -> int:
    """How many tokens a connective here has, with its comma."""
    words, shape = line.reading.words, line.reading.shape
    if line.reading.quoted[token]:
        return 0
    sequel = _SEQUEL.match(shape, token, line.close)
    if sequel and words[sequel.end() - 2] in _SEQUELS:
        if words[sequel.end() - 2] == "earlier" and line.reading.has(_VIEWS, token, line.close):
            # What was said or believed earlier may since have been withdrawn.
            line.blame(token, "connective")
            return 0
        return sequel.end() - token
    length = _SET_OFF.length_at(words, token)
    if not length or token + length >= line.close:
        return 0
    word, following = words[token], words[token + length]
    if following == ",":
        return length + 1
    if word in ("and", "but", "yet"):
        return int(following not in ("for", "another", "-") or "," in shape[token : line.close])
    if word in _CONNECTIVES:
        return int(shape[token + 1] in "TUPunNE9" or (word, following) == ("also", "on"))
    is_bare = _BARE.length_at(words, token) == length and shape[token + length] in "TUPuE"
    return length if is_bare else 0


def _drop_inner_connective(line: Line) -> None:
    """ "Ruiz also said" looks back to another sentence. After a first verb, "also" may not."""
    reading, shape = line.reading, line.reading.shape
    for token in range(line.start + 1, line.close - 1):
        if (
            reading.words[token] in _INNER
            and shape[token - 1] in "NnPUFE9)"
            and shape[token + 1] not in ",&"
        ):
            before = shape[line.start : token - 1]
            is_idiom = reading.words[token + 1] in ("known", "called", "far")
            if not is_idiom and "F" not in before and "W" not in before:
                line.delete(token, token + 1, "connective", REPAIR)
            return


def _say_for_add(line: Line) -> None:
    """ "Ruiz added that" and "..., Ruiz added" look back to what she said before."""
    reading, shape = line.reading, line.reading.shape
    verb = shape.find("S", line.start, line.close)
    if verb < 0 or reading.words[verb] not in _SAID or reading.quoted[verb]:
        return
    is_last = verb + 1 == line.close and follows_statement(line, verb)
    if is_last or shape[verb + 1] == "h" or shape[verb + 1 : verb + 3] in (':"', ',"'):
        line.replace(verb, verb + 1, _SAID[reading.words[verb]], "connective")


def name_pronouns(line: Line, pronouns: Sequence[Pronoun], short: Mapping[str, str] | None) -> None:
    """Put a name for the first pronoun that needs one. With no `short` names, none is put."""
    reading = line.reading
    named: str | None = None
    for pronoun in pronouns:
        token = reading.token_at(pronoun.begin)
        word, antecedent = reading.words[token], pronoun.antecedent
        if named and antecedent == named:
            continue
        is_contracted = reading.words[token + 1] in _CONTRACTIONS
        is_plain = not word.endswith(("self", "selves", "hers", "theirs")) and not is_contracted
        if short is None or not antecedent or named or reading.quoted[token] or not is_plain:
            line.blame(token, "pronoun")
            continue
        is_possessive = word in _POSSESSIVES or (word == "her" and reading.tags[token] == "u")
        if _may_mislead(line, token, is_possessive):
            line.blame(token, "pronoun")
            continue
        name = short.get(antecedent) or " ".join(antecedent.split())
        line.replace(token, token + 1, name + "'s" * is_possessive, "pronoun")
        named = antecedent


def _may_mislead(line: Line, token: int, is_possessive: bool) -> bool:
    words, shape = line.reading.words, line.reading.shape
    # "Made her laugh" has no possessive.
    if is_possessive and words[token] == "her" and words[token - 1] in _CAUSATIVES:
        return True
    if not _FRONTED.fullmatch(shape, line.start, token) or not (
        is_possessive or shape[token - 1] in "abw"
    ):
        return False
    # In "Though he lost, Ruiz stayed", the name is yet to come.
    if _NAMED_SUBJECT.search(shape, token, line.close):
        return True
    # After "In Ruiz's budget", "he said" is someone else.
    return is_possessive and any(
        words[at] in ("he", "she") and shape[at - 1] in ",Q" for at in range(token, line.stop)
    )
