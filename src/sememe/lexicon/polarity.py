"""The two poles of USAS's features: `E4.1+` is Happy, and `E4.1-` is Sad."""

import re
from collections.abc import Sequence
from functools import lru_cache

from sememe.lexicon.lexicon import Feature

# A code, then the label of its positive pole and of its negative one.
_POLES = """
A1.2 Suitable/Unsuitable; A1.3 Cautious/Careless; A1.4 Lucky/Unlucky; A1.5.1 Using/Unused; A1.5.2 Useful/Useless;
A1.7 Constraint/No constraint; A1.8 Inclusion/Exclusion; A2.1 Change/No change; A3 Being/Not being;
A4.2 Particular/General; A5.1 Evaluation: good/Evaluation: bad; A5.2 True/False; A5.3 Accurate/Inaccurate;
A5.4 Authentic/Not authentic; A6.1 Similar/Different; A6.2 Usual/Unusual; A6.3 Varied/Unvaried; A7 Likely/Unlikely;
A9 Getting and possession/Giving; A10 Open, finding, showing/Closed, hiding; A11.1 Important/Unimportant;
A11.2 Noticeable/Unnoticeable; A12 Easy/Difficult; A15 Safety/Danger; B2 Health/Disease; E2 Liking/Dislike;
E3 Calm/Violent, angry; E4.1 Happy/Sad; E4.2 Content/Discontent; E5 Bravery/Fear, shock; E6 Confident/Worry;
G2.1 Lawful/Crime; G2.2 Ethical/Unethical; I1.1 Affluence/Lack of money; I1.3 Expensive/Cheap;
I3.1 Work and employment/Unemployment; L1 Alive/Dead; N3.2 Size: big/Size: small; N3.3 Distance: far/Distance: near;
N3.5 Weight: heavy/Weight: light; N3.7 Long, tall, wide/Short, narrow; N3.8 Speed: fast/Speed: slow;
N5 Quantities: many, much/Quantities: few, little; N5.1 Entire, maximum/Part; N5.2 Excess/Insufficiency;
N6 Frequent/Infrequent; O4.2 Appearance: pleasing/Appearance: displeasing; O4.6 Temperature: hot/Temperature: cold;
S1.2.1 Friendly/Unfriendly; S1.2.2 Greedy/Generous; S1.2.3 Selfish/Unselfish; S1.2.4 Polite/Impolite;
S1.2.5 Tough, strong/Weak; S1.2.6 Sensible/Foolish; S5 Groups and affiliation/Not part of a group;
S6 Obligation and necessity/No obligation; S7.1 In power/Without power; S7.2 Respect/Disrespect;
S7.4 Allowed/Not allowed; S8 Helping/Hindering; T1.3 Time: long period/Time: short period;
T2 Beginning, continuing/Ending; T3 Old, grown up/New, young; T4 Early/Late; W2 Light/Darkness;
X2.2 Knowledge/No knowledge; X2.5 Understanding/Not understanding; X2.6 Expected/Unexpected; X3.1 Tasty/Not tasty;
X3.2 Sound: loud/Sound: quiet; X5.1 Attentive/Inattentive; X5.2 Interested, energetic/Uninterested, bored;
X6 Decided/Undecided; X7 Wanted/Unwanted; X8 Trying/Not trying; X9.1 Able, intelligent/Unable, unintelligent;
X9.2 Success/Failure
"""
POLES = {code: (plus, minus) for code, plus, minus in re.findall(r"([A-Z][\d.]+) ([^/]+)/([^;\n]+)", _POLES)}
NEGATIVE = " (negative)"
SIGNS = {"+": 1, "-": -1, None: 0}


@lru_cache(maxsize=2**14)
def polarity_of(code: str, tag: str | None) -> str | None:
    """The pole that a whole tag gives to one of its codes: `+`, `-` or None."""
    found = re.search(rf"(?:^|/){re.escape(code)}[%@mfnci]*([-+])", tag) if tag else None
    return found[1] if found else None


def poles_of(codes: Sequence[str], *tags: str | None) -> tuple[str, ...]:
    """Those of the codes that the tags give a pole, each with its sign: `E4.1-`. The first tag to give one counts."""
    signs = {code: sign for tag in reversed(tags) if tag for code in codes if (sign := polarity_of(code, tag))}
    return tuple(code + sign for code, sign in signs.items())


def label_in(feature: Feature, tag: str | None) -> str:
    """The feature's label as a part of a whole tag."""
    return polar_label(feature, polarity_of(feature.id, tag))


def neutral_label(id_: str, label: str) -> str:
    """A label for both poles, in place of one that `polar_label` may have given."""
    return "/".join(POLES[id_]) if label in POLES.get(id_, ()) else label.removesuffix(NEGATIVE)


def polar_label(feature: Feature, polarity: str | None) -> str:
    """The feature's label, changed so that it agrees with a polarity."""
    if polarity is None:
        return feature.label
    if feature.id in POLES and feature.label != feature.id:
        return POLES[feature.id][polarity == "-"]
    return feature.label.removesuffix(NEGATIVE) + NEGATIVE * (polarity == "-")
