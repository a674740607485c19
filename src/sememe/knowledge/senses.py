"""A word's senses as dictionaries give them, and their merging across dictionaries."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from sememe.term import Term
from sememe.tuning import TUNING

MOST_SENSES, MOST_SYNSETS = 24, 6

Synsets = tuple[tuple[int, float], ...]


class DictionarySense(NamedTuple):
    """One meaning of a word.

    `synsets` are rows of the concept graph with weights that sum to 1, and may be empty. `weight` is the sense's
    share of the word. `match` says how the word led to `headword`, and is one of `lookup.MATCHES`. `equivalents`
    are the words of other languages than English that the user's dictionaries lead to.
    """

    headword: str
    pos: str | None
    gloss: str
    translations: tuple[str, ...]
    synsets: Synsets
    weight: float
    match: str
    source: str
    equivalents: tuple[Term, ...] = ()
    is_synset: bool = False  # Whether a wordnet gave its synset, which then did not have to be found from a gloss.

    @property
    def caption(self) -> str:
        """The sense as users read it: `kutya: dog, a domestic animal`."""
        return f"{self.headword}: {self.gloss.removeprefix(f'{self.headword}, ') if self.is_synset else self.gloss}"

    def weighed(self, weight: float, match: str | None = None) -> "DictionarySense":
        """A copy with another weight, and perhaps another kind of match."""
        return tuple.__new__(DictionarySense, (*self[:5], weight, match or self.match, *self[7:]))


def merged(senses: Sequence[DictionarySense], witnesses: Sequence[DictionarySense] = ()) -> list[DictionarySense]:
    """Join the senses on which dictionaries agree, and sort them by weight, which then sums to 1.

    A sense's synsets gain weight where another dictionary has them too, or one of the `witnesses`. Of two senses
    that are joined, the earlier keeps its gloss.
    """
    support: dict[str, dict[int, float]] = {}
    for sense in (*senses, *witnesses):
        rows = support.setdefault(sense.source, {})
        for row, share in sense.synsets:
            if share > rows.get(row, 0):
                rows[row] = share
    everywhere: dict[int, float] = {}
    for rows in support.values():
        for row, share in rows.items():
            everywhere[row] = everywhere.get(row, 0) + share
    kept: list[DictionarySense] = []
    weights: list[float] = []
    owners: dict[object, tuple[int, float]] = {}  # A synset or a gloss, the sense that has it, and its share there.
    for sense in senses:
        synsets = sense.synsets
        if len(synsets) > 1:
            synsets = _narrowed(synsets, everywhere, support[sense.source])
        place = _same_sense(sense, synsets, kept, owners)
        if place is None:
            owners[sense.gloss, sense.pos] = len(kept), 1.0
            for row, share in synsets:
                if share > owners.get(row, (0, 0.0))[1]:
                    owners[row] = len(kept), share
            kept.append(sense if synsets is sense.synsets else sense._replace(synsets=synsets))
            weights.append(sense.weight)
        else:
            weights[place] += sense.weight
            if sense.equivalents:
                equivalents = tuple(dict.fromkeys(kept[place].equivalents + sense.equivalents))
                kept[place] = kept[place]._replace(equivalents=equivalents)
    order = sorted(range(len(kept)), key=weights.__getitem__, reverse=True)[:MOST_SENSES]
    total = sum([weights[place] for place in order])
    return [kept[place].weighed(weights[place] / total) for place in order]


def pooled(senses: Sequence[DictionarySense]) -> Synsets:
    """The synsets of all the senses together, by the senses' weights, with shares that sum to 1."""
    synsets: dict[int, float] = {}
    for sense in senses:
        for row, share in sense.synsets:
            synsets[row] = synsets.get(row, 0) + share * sense.weight
    total = sum(synsets.values())
    return tuple((row, weight / total) for row, weight in synsets.items())


def _narrowed(synsets: Synsets, everywhere: dict[int, float], own: dict[int, float]) -> Synsets:
    """The likeliest synsets, by their shares and by their support in all dictionaries less that in their own."""
    agreement = TUNING.linking.agreement
    scored = [(row, share * (1 + agreement * (everywhere[row] - own[row]))) for row, share in synsets]
    best = sorted(scored, key=itemgetter(1), reverse=True)[:MOST_SYNSETS]
    best = [item for item in best if item[1] >= TUNING.linking.least_synset * best[0][1]]
    total = sum([share for _, share in best])
    return tuple([(row, share / total) for row, share in best])


def _same_sense(
    sense: DictionarySense,
    synsets: Synsets,
    kept: list[DictionarySense],
    owners: dict[object, tuple[int, float]],
) -> int | None:
    if (sense.gloss, sense.pos) in owners:
        return owners[sense.gloss, sense.pos][0]
    shared: dict[int, float] = {}
    for row, share in synsets:
        if row in owners:
            place, own = owners[row]
            shared[place] = shared.get(place, 0) + min(share, own)
    for place, share in shared.items():
        other = kept[place]
        # One dictionary's senses are distinct unless they only inflect the same translation.
        is_distinct = other.source == sense.source and other.pos and other.headword == sense.headword
        if share >= TUNING.linking.same_sense and not is_distinct and (other.pos == "PROPN") == (sense.pos == "PROPN"):
            return place
    return None
