"""The model, with a method for each job that needs one, and `load`, which makes it."""

import os
from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sememe.arguments import (
    as_path,
    as_paths,
    as_strings,
    check_choice,
    check_count,
    check_options,
    checked,
    wrong_type,
)
from sememe.errors import SememeError
from sememe.files.outputs import protecting
from sememe.files.sheets import write_sheet
from sememe.language.language import COMMON
from sememe.lexicon.given import given_words, word_file
from sememe.lexicon.load import load_lexicon
from sememe.methods import DEFAULT_LEXICON, DEFAULT_METHOD, DEFAULT_SPACE
from sememe.prediction import display, finding, similarity
from sememe.prediction.predictor import Predictor
from sememe.prediction.reading import Words
from sememe.prediction.results import Prediction
from sememe.results import Results, field_rows
from sememe.space.load import load_space
from sememe.space.protocol import Space
from sememe.tagging.options import TaggingOptions
from sememe.term import Term

if TYPE_CHECKING:  # These import slowly, so each method imports what it needs.
    from sememe.evaluation.validation import Validity
    from sememe.tagging.corpus.store import Corpus
    from sememe.tagging.given import TextJob
    from sememe.tagging.scoring import Scorer
    from sememe.tagging.tagger import Tagger


class Model(Predictor):
    """A lexicon, a space and a method, with the jobs that they can do. Get one from `load`."""

    @cached_property
    def options(self) -> dict[str, Any]:
        """The arguments of `load` that made the model, as far as they can be stored."""
        return {}

    @checked
    def predict(
        self,
        words: Words,
        lang: str | None = None,
        top: int | None = None,
        *,
        listed: bool = True,
        senses: bool = False,
    ) -> Results[Prediction]:
        predictions = super().predict(given_words(words), lang, top, listed=listed, senses=senses)
        shown = partial(display.prediction_table, with_lang=not lang)
        return Results(predictions, partial(display.prediction_rows, senses=senses), shown)

    predict.__doc__ = Predictor.predict.__doc__

    @checked
    def find(
        self,
        features: str | Iterable[str] = (),
        words: Words | Path | None = None,
        lang: str | None = None,
        top: int | None = None,
        *,
        common: int = COMMON,
        output: str | Path | None = None,
        force: bool = False,
    ) -> Results[finding.Match]:
        """Finds the words that have some features, in any language.

        Args:
            features: Ids or labels, all of which a word must have. With none, each feature's words are found, which
                expands or translates a category dictionary.
            words: Strings, or a word list as a Path or a data frame. By default they are the commonest of `lang`.
            lang: The words' language. Without it, the language of the list is detected.
            top: Give the best so many words, however unlikely. Without it, only the likely ones are given.
            common: How many of the language's commonest words to search.
            output: A .csv, .tsv or .xlsx file to write as well. It loads as a lexicon.
            force: Whether to replace `output` even if it has been edited.

        Returns:
            Matches with `word`, `features`, `score`, `confidence` and `listed`, the likeliest first.
        """
        words = Path(words) if isinstance(words, str) and Path(words).suffix and os.path.isfile(words) else words  # noqa: PTH113
        if path := as_path(output, "output") if output else None:
            check_choice("kind of output", path.suffix.lower(), [".csv", ".tsv", ".xlsx"])
        inputs = [*self.options.values(), words if isinstance(words, Path) else None]
        with protecting(inputs, path, editable=True, force=force):
            names = as_strings(features, "features")
            searched = finding.words_to_search(given_words(words), lang, common, self.knowledge)
            matches = finding.find(self, names, searched, lang, top)
            if path:
                write_sheet(path, finding.match_rows(matches))
        return Results(matches, finding.match_rows, display.match_table)

    rank_words = find

    @checked
    def similar(
        self,
        word: str | Term,
        other: str | Term | None = None,
        lang: str | None = None,
        *,
        in_lang: str | None = None,
        top: int = 10,
    ) -> Results[similarity.Resemblance]:
        """Finds the words most like a word, in any language, or compares it with another.

        Args:
            word: A word. A `Term` adds what you know of it, such as its gloss or its part of speech.
            other: The word to compare it with. Without one, the most similar words are found.
            lang: The word's language. Without it, the language is detected.
            in_lang: The language to search, or that of `other`. By default it is the word's.
            top: How many words to find.

        Returns:
            For each word found, or for the one pair: `other`, a `similarity` from 0 to 1, and the shared `features`.
            An unknown word has no similar words, and its pair has no similarity but a `reason`.
        """
        check_count("top", top)
        if other is None:
            found = similarity.most_similar(self, word, lang, in_lang, top)
        else:
            found = [similarity.compare(self, word, other, lang, in_lang)]
        return Results(found, partial(field_rows, kind=similarity.Resemblance), similarity.resemblance_table)

    @checked
    def tag(self, text: Any, lang: str | None = None, top: int | None = None, **options: Any) -> Results[Any]:
        """Gives each token of running text the features of its sense in context.

        Args:
            text: A string. Or a list of strings, a data frame with a `text` column, or the Path of a file or folder.
            lang: The text's language. Without it, a `lang` column is used, or else the language is detected.
            top: Give the best so many features of each token, however unlikely.
            **options: The other options of `sememe tag`, such as `exact`, `own_lexicon`, `templates`,
                `pretokenized` or `text_column`.

        Returns:
            For a string, its tokens, each with `text`, `start`, `end`, `lemma`, `pos`, `features` and `source`.
            Otherwise, such a list for each text, row or line.
        """
        from sememe.tagging.formats import passage_table, token_table, whole_passages

        tagger, passages = self._job(lang, options).read([text] if isinstance(text, str) else text, top=top)
        tagged = [Results(tokens, token_table) for tokens in whole_passages(tagger.stream(passages))]
        return tagged[0] if isinstance(text, str) else Results(tagged, passage_table)

    @checked
    def score(
        self,
        texts: Any,
        lang: str | None = None,
        *,
        features: str | Iterable[str] = (),
        values: str = "both",
        continuous: bool = False,
        skip_negated: bool = False,
        negators: str | Iterable[str] = (),
        **options: Any,
    ) -> Any:
        """Counts each feature in each document.

        Args:
            texts: A string or a list of strings; a pandas or Polars frame with the column `text`, and perhaps `id`
                and `lang`; the Path of a file or folder; or an index.
            lang: The texts' language. Without it, a `lang` column is used, or else the language is detected.
            features: The ids or labels of the features to count. By default all are counted.
            values: "counts", "shares" of the words, or "both".
            continuous: Whether to add each feature's `_score`: the words' mean probability of having it.
            skip_negated: Whether to leave out the words that one such as `not` negates.
            negators: More such words, as for a language whose negators are not known. It implies `skip_negated`.
            **options: The other options of `sememe score`, such as `exact`, `own_lexicon` or `text_column`.

        Returns:
            A row for each document, with its id, its other columns, its number of `words`, and each feature's count
            and `_share`. A frame or a series gives a frame of the same library, and anything else a list of dicts.
        """
        from sememe.tagging.given import layout_of
        from sememe.tagging.score_tables import ScoreTable

        scorer = self._scorer(texts, lang, options, continuous=continuous, skip_negated=skip_negated, negators=negators)
        return ScoreTable(scorer, features, values).like(texts, layout_of(options))

    @checked
    def validate(
        self,
        texts: Any,
        coded: str,
        lang: str | None = None,
        *,
        features: str | Iterable[str] = (),
        continuous: bool = False,
        skip_negated: bool = False,
        negators: str | Iterable[str] = (),
        seed: int = 0,
        **options: Any,
    ) -> "Results[Validity]":
        """Checks documents' scores against your own codes for them.

        Args:
            texts: A data frame, or the Path of a table, as for `score`.
            coded: The column of your codes: numbers, yes or no, or the names of features.
            lang: The texts' language.
            features: The features to check. By default they are those that the column or its codes name, or else all.
            continuous: Whether to correlate the continuous score, and not the share of words.
            skip_negated: As for `score`.
            negators: As for `score`.
            seed: Fixes the bootstrap's samples.
            **options: The other options of `score`.

        Returns:
            For each feature, its correlations with the codes, and for yes-or-no codes its F1, precision and recall.
            Each has a `value`, and a 95% bootstrap interval from `low` to `high`.
        """
        from sememe.evaluation.validation import validate

        scorer = self._scorer(texts, lang, options, continuous=continuous, skip_negated=skip_negated, negators=negators)
        return Results(validate(scorer, coded, features, seed))

    @checked
    def index(
        self, texts: Any, output: str | Path, lang: str | None = None, *, cluster: str | None = None, **options: Any
    ) -> "Corpus":
        """Tags a corpus and stores it, for `search`, `score` and `keyness`. A stopped run resumes when repeated.

        Args:
            texts: The paths of files or folders; or a list of strings or a data frame, as for `score`.
            output: A new folder, or an earlier index to replace.
            lang: The texts' language. Without it, a `lang` column is used, or else the language is detected.
            cluster: The address of a Dask scheduler, whose workers do the tagging.
            **options: The other options of `sememe index`, such as `metadata`, `exact` or `own_lexicon`.

        Returns:
            The index, with its `path` and its numbers of `documents` and `tokens`.
        """
        from sememe.tagging.given import named_files

        texts = named_files(texts, by_name=True) or texts
        return self._job(lang, options).index(texts, as_path(output, "output"), cluster)

    @checked
    def draft(self, words: Any, output: str | Path, lang: str | None = None, **options: Any) -> int:
        """Suggests features for the words of a language, and stores them in a project for review.

        Args:
            words: The path of a word list, a dictionary or a corpus; or a list of strings or `Term`s.
            output: A new project, or one to add to. No decision in it is changed.
            lang: The words' language. Without it, the project's is used, or else it is detected.
            **options: The other options of `sememe draft`, such as `size` or `domain`.

        Returns:
            The number of words drafted. Review them with `sememe serve`, and write them out with `export`.
        """
        from sememe.review.drafting import draft

        with word_file(words) as path:
            return draft(path, as_path(output, "output"), lambda **_: self, self.options, lang=lang, **options)

    @checked
    def evaluate(
        self,
        gold: Any = None,
        lang: str | None = None,
        *,
        held_out: float | None = None,
        seed: int = 0,
        by_frequency: bool = False,
    ) -> Results[dict[str, Any]]:
        """Measures the predictions against gold words, or against words held out of the lexicon.

        Args:
            gold: Words with their right features, in any form that `load` takes for a lexicon.
            lang: The gold words' language.
            held_out: Without `gold`, the share (0.1) or number (500) of the lexicon's words to test on.
                By default it is a tenth, and at most 2,000.
            seed: Chooses the held-out words.
            by_frequency: In a trained space, also score each quarter of the gold words by their corpus count.

        Returns:
            A dict for each part that was scored, with its `words`, and `coverage`, `map`, `f1` and `p_at_1` in percent.
        """
        from sememe.evaluation.gold import report

        return Results(report(self, None if gold is None else load_lexicon(gold), lang, held_out, seed, by_frequency))

    def tagger(self, **options: Any) -> "Tagger":
        """Gives a tagger for the fields of `TaggingOptions`, with `own_lexicon` in any form that `load` takes."""
        from sememe.tagging.tagger import Tagger

        own, templates = options.pop("own_lexicon", None), options.pop("templates", ())
        settings = TaggingOptions(
            **{"cache": self.cache, **options},
            own_lexicon=None if own is None else load_lexicon(own, options.get("lang")),
            templates=tuple(as_paths(templates, "templates")),
        )
        if own is not None or templates:  # Their files may be edited between two calls.
            return Tagger(self, settings)
        return self._taggers.setdefault(settings, Tagger(self, settings))

    def _job(self, lang: str | None, options: dict[str, Any]) -> "TextJob":
        from sememe.tagging.documents import Layout
        from sememe.tagging.given import TextJob

        check_options(options, TaggingOptions, Layout)
        return TextJob(self.tagger, {"lang": lang, **options})

    def _scorer(self, texts: Any, lang: str | None, options: dict[str, Any], **measures: Any) -> "Scorer":
        from sememe.tagging.given import named_index

        index = named_index(texts)
        if index and (lang or options or self.lexicon.name not in (index.lexicon, DEFAULT_LEXICON)):
            raise SememeError(
                f"{index.path} is tagged already, with {index.lexicon}. Pass it alone, or give its texts."
            )
        return self._job(lang, options).scorer(index or texts, **measures)

    @cached_property
    def _taggers(self) -> "dict[TaggingOptions, Tagger]":
        return {}


@checked
def load(
    lexicon: Any = DEFAULT_LEXICON,
    space: str | os.PathLike[str] | Space = DEFAULT_SPACE,
    method: str = DEFAULT_METHOD,
    *,
    dictionaries: str | Path | Iterable[str | Path] = (),
    lexicon_lang: str | None = None,
    min_count: int = 1,
    knowledge: bool = True,
    fast: bool = False,
) -> Model:
    """Makes a model, which gives a lexicon's features to the words of any language.

    Args:
        lexicon: A name from `sememe lexicons`, or a path; `a+b` merges two. Or a dict that gives each category a list
            of words, or a data frame with the columns `word` and `features`.
        space: An encoder's name or folder, a space from `train` or `align`, or a file of vectors.
        method: "blend", or the papers' "neighbours" or "prototypes".
        dictionaries: Your own dictionaries: files of word pairs, StarDict or DSL.
        lexicon_lang: The language of the lexicon's words. Without it, the language is detected.
        min_count: Features that fewer words have are dropped.
        knowledge: Whether to use the open dictionaries and WordNet, which are fetched when first needed.
        fast: Whether to answer for a word that a dictionary knows without encoding it.

    Returns:
        The model. Its encoder is fetched and loaded only when a job first needs it.
    """
    space = Path(space) if isinstance(space, os.PathLike) else space
    if not isinstance(space, str | Path) and not hasattr(space, "source_lang"):
        raise wrong_type("space", space, "an encoder's name or a path")
    paths = as_paths(dictionaries, "dictionary")
    model = Model(
        load_lexicon(lexicon, lexicon_lang, min_count),
        load_space(space) if isinstance(space, str | Path) else space,
        method,
        dictionaries=paths,
        knowledge=knowledge,
        fast=fast,
    )
    named = {key: value for key, value in (("lexicon", lexicon), ("space", space)) if isinstance(value, str | Path)}
    model.options = {"method": method, "dictionaries": paths, "lexicon_lang": lexicon_lang, "min_count": min_count}
    model.options |= {"knowledge": knowledge, "fast": fast, **named}
    return model
