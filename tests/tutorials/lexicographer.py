"""The files of docs/tutorials/lexicographer.md: common Finnish words, with glosses from a dictionary."""

from collections import defaultdict

import wordfreq

from sememe.files.sheets import write_sheet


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
