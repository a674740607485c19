"""The files of docs/tutorials/lexicographer.md: common Finnish words, with glosses from a dictionary."""

from collections import defaultdict
from pathlib import Path

import wordfreq

import sememe
from sememe.files.sheets import write_sheet
from sememe.lexicon.wordlists import read_words


def prepare(folder, data, size=200):
    glosses = defaultdict(list)
    for line in (data / "dictionaries/en-fi.tsv").read_text("utf-8").splitlines():
        english, finnish = line.split("\t")
        glosses[finnish].append(english)
    # The very commonest are mostly particles, and abbreviations that look like them.
    words = [word for word in wordfreq.top_n_list("fi", 30_000)[200:] if len(word) > 3 and word in glosses][:size]
    commonest = {word: sorted(glosses[word], key=lambda gloss: -_zipf(gloss))[:3] for word in words}
    write_sheet(folder / "words.xlsx", [("Word", "Gloss"), *((word, "; ".join(commonest[word])) for word in words)])
    (folder / "story.txt").write_text("Vanha koira nukkui talon edessä.\n", "utf-8")


def _zipf(gloss):
    """wordfreq overrates a phrase, since it judges by the rarest of its words."""
    return wordfreq.zipf_frequency(gloss, "en") - 2 * gloss.count(" ")


def check(answers):
    """Most exported words have a first tag that the English lexicon gives to one of their glosses."""
    english, exported = sememe.load_lexicon("usas"), sememe.load_lexicon("finnish.tsv")
    glosses = {term.word: term.gloss.split("; ") for term in read_words(Path("words.xlsx"))}
    firsts = {sense.word: sense.features[0] for sense in reversed(exported.senses)}
    right = [
        any(id_ in sense.features for gloss in glosses[word] for sense in english.lookup(sememe.Term(gloss)))
        for word, id_ in firsts.items()
    ]
    assert len(right) >= 20 and sum(right) >= 0.8 * len(right)
    assert {sense.word for sense in sememe.load_lexicon("finnish.xlsx").senses} == firsts.keys()
    assert "L2" in next(line for line in answers["tag"][0].splitlines() if "koira" in line)
