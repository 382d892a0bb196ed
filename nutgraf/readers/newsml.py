"""NewsML-G2, and the NewsML 1 that some agencies still send."""

from typing import Any

from lxml import etree

from nutgraf.errors import InputError
from nutgraf.readers import nitf
from nutgraf.readers.agency import code, require_text, status_of, unless_blank
from nutgraf.readers.file import Draft, Drafts, File
from nutgraf.readers.markup import from_tree, local_name, plain_text, without_headline
from nutgraf.readers.xml_tree import find_all, first, language_of


def read(root: Any, file: File) -> Drafts:
    items = list(root.iter("{*}newsItem"))
    if not items:
        raise InputError(f"a NewsML-G2 {root.tag.rpartition('}')[2]} that holds no news item")
    return file.each(items, _item)


def read_first_generation(root: Any, file: File) -> Drafts:
    return file.each(find_all(root, "NewsItem"), _first_generation_item)


def _codes(item: Any, path: str) -> list[str]:
    return [code(found.get("qcode") or found.get("uri")) for found in find_all(item, path)]


def _content(holders: list[Any], where: str) -> Draft:
    """The first rendition that has text: NITF, XHTML or plain."""
    for holder in holders:
        if stories := find_all(holder, ".//nitf"):
            draft = nitf.to_draft(stories[0], where)
        elif bodies := find_all(holder, ".//body"):
            # Agencies keep their subject codes and contact lines there.
            etree.strip_elements(bodies[0], "{*}header", "{*}footer", "{*}nav", with_tail=False)
            draft = Draft(where, from_tree(bodies[0]))
        elif len(holder):
            # SportsML and the like are data, not prose.
            prose = find_all(holder, ".//p") or local_name(holder[0]) == "div"
            draft = Draft(where, from_tree(holder) if prose else "")
        else:
            draft = Draft(where, plain_text((holder.text or "").strip()))
        if draft.text:
            return draft
    return Draft(where)


def _item(item: Any, where: str) -> Draft:
    require_text(next(iter(_codes(item, "itemMeta/itemClass")), None))
    holders = find_all(item, "contentSet/inlineXML") + find_all(item, "contentSet/inlineData")
    draft = _content(holders, where)
    issued = first(item, "itemMeta/versionCreated", "itemMeta/firstCreated")
    embargo = next(((e.text or "") for e in find_all(item, "itemMeta/embargoed")), None)
    marks = [*_codes(item, "itemMeta/pubStatus"), *_codes(item, "itemMeta/signal"), draft.status]
    summaries = (
        from_tree(description)
        for description in find_all(item, "contentMeta/description")
        if code(description.get("role")) in ("summary", "teaser", "abstract")
    )
    draft.id = item.get("guid")
    draft.headline = first(item, "contentMeta/headline") or draft.headline
    draft.teaser = next(summaries, draft.teaser)
    draft.date = issued or draft.date
    draft.source = first(item, "itemMeta/provider/name", "itemMeta/provider@literal") or _provider(
        item
    )
    draft.status = status_of(marks, issued, embargo)
    draft.text = without_headline(draft.text, draft.headline)
    # Where the tags disagree, one is a template's, and the text itself must tell.
    tags = (first(item, "contentMeta/language@tag"), draft.language, language_of(item))
    stated = {tag.partition("-")[0].lower() for tag in tags if tag}
    draft.language = stated.pop() if len(stated) == 1 else None
    return unless_blank(draft)


def _provider(item: Any) -> str | None:
    if qcode := first(item, "itemMeta/provider@qcode"):
        return qcode.rpartition(":")[2]
    address = first(item, "itemMeta/provider@uri") or ""
    return address.rpartition("/")[2] if "/newsprovider/" in address else address or None


def _first_generation_item(item: Any, where: str) -> Draft:
    draft = _content(find_all(item, ".//DataContent"), where)
    issued = first(item, "NewsManagement/ThisRevisionCreated", "NewsManagement/FirstCreated")
    marks = [first(item, f"NewsManagement/{name}@FormalName") for name in ("Status", "Instruction")]
    draft.id = first(item, ".//NewsItemId")
    draft.headline = first(item, ".//HeadLine") or draft.headline
    draft.date = issued or draft.date
    draft.source = first(item, ".//ProviderId") or draft.source
    draft.status = status_of([*marks, draft.status], issued, None)
    draft.language = first(item, ".//Language@FormalName") or draft.language
    return unless_blank(draft)
