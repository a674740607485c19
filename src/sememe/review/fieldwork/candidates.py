"""Turns a field dictionary's senses into words to draft, with the domains that they have already."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from sememe.errors import SememeError
from sememe.language.codes import language_code
from sememe.language.pos import universal_pos
from sememe.lexicon.lexicon import Feature, Lexicon
from sememe.progress import log
from sememe.review.fieldwork.document import DictionaryFile
from sememe.review.fieldwork.senses import UNNAMED, FieldSense
from sememe.review.records import DICTIONARY, Candidate, Example
from sememe.term import Term

UNCODED = "mis"  # ISO 639's code for a language that has none. Without a code, `me` would be read as English.
EXAMPLES = 3
_NO_DOMAIN = frozenset(["unclassified", "uncategorized", "uncategorised", "no domain", "none"])


def vernacular(file: DictionaryFile) -> str | None:
    """The language that the file names for its headwords."""
    with suppress(SememeError):
        return language_code(file.dictionary.lang.partition("-")[0]) if file.dictionary.lang else None
    return None


def are_sil_domains(ids: Collection[str]) -> bool:
    """Whether features are numbered as SIL's semantic domains are."""
    return 2 * sum(re.fullmatch(r"\d+(\.\d+)+", id_) is not None for id_ in ids) > len(ids)


def from_dictionary(
    file: DictionaryFile, lexicon: Lexicon, lang: str, domain: str
) -> tuple[list[Candidate], list[Feature]]:
    """A candidate for each sense, and the dictionary's custom domains. It also notes their names in `file`."""
    dictionary = file.dictionary
    used = [domain for sense in dictionary.senses for domain in sense.domains]
    listed = list(dictionary.domains.values())
    ids = _feature_ids(used, listed, lexicon)
    # A name in use comes last, and wins: it is the one that the user's program is sure to know.
    file.names = {d.id: d.label for d in [*listed, *reversed(used)] if d in ids and ids[d] == d.id}
    if not dictionary.has_exact_names:
        file.names = {id_: name for id_, name in file.names.items() if name or id_ not in lexicon.features}
    custom = {id_: Feature(id_, own.label or id_) for own, id_ in ids.items() if id_ not in lexicon.features}
    languages, english = _gloss_languages(file, lexicon), dictionary.parts_of_speech
    candidates = []
    for sense in dictionary.senses:
        chosen = next((code for code in languages if code in sense.glosses or code in sense.definitions), "")
        gloss, definition = sense.glosses.get(chosen), sense.definitions.get(chosen, "")
        candidates.append(
            Candidate(
                Term(sense.headword, lang, _pos(english.get(sense.pos, sense.pos)), gloss or definition or None),
                domain,
                examples=tuple(_example(sense.headword, *example) for example in sense.examples[:EXAMPLES]),
                key=sense.key,
                source=DICTIONARY,
                definition=definition if gloss and definition != gloss else "",
                columns=_columns(sense, chosen, ids),
                given=tuple(dict.fromkeys(ids[own] for own in sense.domains if own in ids)),
                gloss_lang=chosen,
            )
        )
    return candidates, list(custom.values())


def _feature_ids(used: Sequence[Feature], listed: Sequence[Feature], lexicon: Lexicon) -> dict[Feature, str]:
    """The feature that each of the dictionary's domains stands for: by its number, by its name, or as a custom one.

    Numbers or names of which the lexicon knows less than half belong to some other scheme, and stand for none.
    """
    titles = {feature.label.casefold(): feature.id for feature in lexicon.features.values()}

    def known(domain: Feature) -> str | None:
        return domain.id if domain.id in lexicon.features else titles.get((domain.id or domain.label).casefold())

    ids: dict[Feature, str] = {}
    for has_id in (True, False):
        kind = [d for d in [*used, *listed] if bool(d.id) == has_id and (d.label or d.id).casefold() not in _NO_DOMAIN]
        if 2 * sum(map(bool, map(known, kind))) >= len(kind):
            ids |= {domain: known(domain) or domain.id or domain.label for domain in kind}
        elif not are_sil_domains(lexicon.features):  # They may be an earlier export's, beside SIL's domains.
            ids |= {domain: domain.id for domain in kind if domain.id in lexicon.features and not domain.label}
    return ids


def _gloss_languages(file: DictionaryFile, lexicon: Lexicon) -> list[str]:
    """The one that the user named, then the lexicon's, then the others by how many senses they gloss."""
    senses = file.dictionary.senses
    counts = Counter(lang for sense in senses for lang in sense.glosses | sense.definitions)
    named = file.dictionary.gloss_language(file.gloss) if file.gloss and file.gloss not in counts else file.gloss
    if named is not None and named not in counts:
        raise SememeError(f"{file.name} has no glosses in {file.gloss!r}. Give --gloss one of: {', '.join(counts)}.")
    if len(counts) > 1:
        counts[file.dictionary.lang or "?"] *= 0  # A definition in the vernacular tells the model little.
    ranked = sorted(counts, key=lambda lang: (lang != named, lang.partition("-")[0] != lexicon.language, -counts[lang]))
    if named is None and len(+counts) > 1:
        log.info("Suggestions come from the glosses in %s where there are any. --gloss chooses others.", ranked[0])
    return ranked


def _pos(name: str) -> str | None:
    """`Transitive verb`, `Verb (phrasal)` and WeSay's `transitiveVerb` are all verbs."""
    words = (word for word in re.split(r"\W+|(?<=[a-z])(?=[A-Z])", name) if len(word) > 2)
    return universal_pos(name) or next(filter(None, map(universal_pos, words)), None)


def _example(headword: str, text: str, translation: str) -> Example:
    found = re.search(rf"(?<!\w){re.escape(headword)}(?!\w)", text, re.IGNORECASE) if headword in text.lower() else None
    start, end = found.span() if found else (len(text), len(text))
    return Example(text[:start], text[start:end], text[end:], translation)


def _columns(sense: FieldSense, chosen: str, ids: Mapping[Feature, str]) -> dict[str, str]:
    """What else the dictionary says of a sense, to be shown beside it and exported with it."""
    columns = {
        "sense_id": "" if sense.key.startswith(UNNAMED) else sense.key,
        "other_forms": "; ".join(sense.other_forms),
        "part_of_speech": sense.pos,
        **{f"gloss_{lang}": text for lang, text in sense.glosses.items() if lang != chosen},
        **{f"definition_{lang}": text for lang, text in sense.definitions.items() if lang != chosen},
        "own_domains": "; ".join(" ".join(own).strip() for own in sense.domains if own not in ids),
    }
    return {heading: text for heading, text in columns.items() if text}
