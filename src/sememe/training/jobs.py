"""Makes a space for two languages, from their texts or from their vectors, and saves it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from sememe.arguments import as_path, as_paths, check_choice, check_options, check_range, checked
from sememe.errors import SememeError
from sememe.files.outputs import check_output, check_replaceable, protecting
from sememe.language.codes import language_code
from sememe.progress import log
from sememe.space.preparation import Preparation
from sememe.space.table import VectorTable
from sememe.space.tables_open import read_vocabulary
from sememe.space.trained import check_languages
from sememe.space.vector_files import write_vectors
from sememe.training import mapped
from sememe.training.checkpoint import IDS, work_folder
from sememe.training.corpus import encode_files
from sememe.training.mapping_seeds import load_seed_dictionary
from sememe.training.prepared import PreparedText, encode_texts
from sememe.training.settings import (
    EMBED_WORD2VEC,
    JOINT_METHODS,
    MAPPED_WORD2VEC,
    MAPS,
    MIN_COUNT,
    PRESETS,
    RANGES,
    REFERENCE,
    JointSettings,
    MappingSettings,
    Preset,
    Word2VecSettings,
)

Settings = TypeVar("Settings", Word2VecSettings, JointSettings, MappingSettings)
Files = str | Path | Iterable[str | Path]

_OWN_METHOD = {"sememe_weight": "clsp-se", "centroid_pull": "clsp-se", "shared_sememes": "clsp-wr"}


@dataclass(frozen=True)
class SavedSpace:
    """A space that has been trained and saved. Pass it to `sememe.load` as `space`, or use it as a path."""

    path: Path
    method: str
    languages: tuple[str | None, str | None]  # The source's and the target's.
    tested: int = 0  # The held-out words on which a map was tested.
    precision: dict[str, dict[int, float]] = field(default_factory=dict)  # P@1, P@5 and P@10 of each map tested.

    def __fspath__(self) -> str:
        return str(self.path)


@checked
def train(
    source: Files,
    target: Files,
    dictionary: Files,
    output: str | Path,
    *,
    source_lang: str,
    target_lang: str,
    lexicon: Any = None,
    method: str | None = None,
    preset: str = "default",
    round_trip: bool = False,
    prepare: str | None = None,
    source_tagger: str | None = None,
    target_tagger: str | None = None,
    pretokenized: bool | None = None,
    min_count: int | None = None,
    seed_floor: int | None = None,
    threads: int | None = None,
    **settings: Any,
) -> SavedSpace:
    """Trains a space for two languages from their texts and a dictionary. An interrupted joint run resumes.

    Args:
        source: A file of text in the lexicon's language, or several.
        target: The same for the other language. The texts need not be translations of each other.
        dictionary: A file of word pairs in either order, or several.
        output: A new folder for the space.
        source_lang: The language of `source`.
        target_lang: The language of `target`.
        lexicon: The features that clsp-wr and clsp-se learn from, in any form that `load` takes.
        method: bilex, clsp-wr, clsp-se or mapped. By default it is clsp-se with a lexicon, and bilex without.
        preset: "default", or "paper" for the published settings. Other arguments override it.
        round_trip: Whether to keep only the word pairs that translate back to themselves.
        prepare: What to train on: "words", "lemmas" or "morphology".
        source_tagger: A spaCy pipeline that tags the source text.
        target_tagger: The same for the target text.
        pretokenized: Whether the text is split into words already. By default that is judged from its start.
        min_count: Rarer words are dropped.
        seed_floor: Word pairs with a word rarer than this are dropped.
        threads: How many cores to use. With one, `seed` fixes the result.
        **settings: The other options of `sememe train`, such as `dim`, `epochs`, `seed` or `map`.

    Returns:
        The saved space, which `load` takes as its `space`.
    """
    from sememe.training.clsp import source_lexicon, train_joint

    method = method or ("bilex" if lexicon is None else "clsp-se")
    check_choice("method", method, [*JOINT_METHODS, "mapped"])
    check_choice("preset", preset, PRESETS)
    check_choice("preparation", prepare or Preparation.WORDS, Preparation)
    others = {"min_count": min_count, "seed_floor": seed_floor, "threads": threads}
    _check_settings(settings, Word2VecSettings, JointSettings, MappingSettings, **others)
    settings = _settings_for(method, settings)
    output, languages = _output_and_languages(output, source_lang, target_lang)
    pairs = [load_seed_dictionary(path) for path in as_paths(dictionary, "dictionary")]
    pairs = [each.round_trip() for each in pairs] if round_trip else pairs
    lemmatise = method == "mapped"
    texts = [
        PreparedText.choose(as_paths(files, "text"), lang, prepare, tagger, pretokenized, lemmatise)
        for files, lang, tagger in zip((source, target), languages, (source_tagger, target_tagger), strict=True)
    ]
    features = source_lexicon(lexicon, method, languages[0]) if method.startswith("clsp") else None
    base = PRESETS[preset]
    min_count = min_count or (MIN_COUNT if method == "mapped" else base.min_count)
    with threadpool_limits(threads), work_folder(output) as folder:
        encoded = encode_texts(texts, pairs, folder, min_count)
        if method == "mapped":
            mapping = MappingSettings(REFERENCE if preset == "paper" else MappingSettings.map, seed_floor=seed_floor)
            word2vec, mapping = _overridden(MAPPED_WORD2VEC, settings), _overridden(mapping, settings)
            return _saved(mapped.train_mapped(encoded, word2vec, mapping, min_count, threads), output)
        word2vec, joint = _overridden(base.word2vec, settings), _overridden(base.joint, settings)
        chosen = Preset(word2vec, joint, min_count, seed_floor or 0)
        train_joint(encoded, features, method, chosen, folder, threads).save(output)
    return SavedSpace(output, method, languages)


@checked
def align(
    source: str | Path,
    target: str | Path,
    dictionary: str | Path,
    output: str | Path,
    *,
    source_lang: str,
    target_lang: str,
    source_keys: str | None = None,
    target_keys: str | None = None,
    max_words: int | None = None,
    **settings: Any,
) -> SavedSpace:
    """Maps two files of word vectors into one space, with a dictionary.

    Args:
        source: A word2vec, GloVe or fastText file for the lexicon's language.
        target: The same for the language that you want features in.
        dictionary: A file of word pairs in either order.
        output: A new folder for the space.
        source_lang: The language of `source`.
        target_lang: The language of `target`.
        source_keys: What the source's keys are: "words", "lemmas" or "morphology". By default their look decides.
        target_keys: The same for the target.
        max_words: Read only this many vectors from each file.
        **settings: The other options of `sememe align`, such as `map`, `rounds` or `held_out`.

    Returns:
        The saved space, with the map's `precision` on held-out words. `load` takes it as its `space`.
    """
    _check_settings(settings, MappingSettings, max_words=max_words)
    mapping = _overridden(MappingSettings(), settings)
    output, languages = _output_and_languages(output, source_lang, target_lang)
    pairs = load_seed_dictionary(as_path(dictionary, "dictionary"))
    left = read_vocabulary(as_path(source, "source"), languages[0], source_keys, max_words)
    right = read_vocabulary(as_path(target, "target"), languages[1], target_keys, max_words)
    return _saved(mapped.align(left, right, pairs, mapping), output)


@checked
def embed(
    corpus: Files,
    output: str | Path,
    *,
    min_count: int | None = None,
    pretokenized: bool | None = None,
    threads: int | None = None,
    force: bool = False,
    **settings: Any,
) -> int:
    """Trains word vectors for one language, as word2vec does. An interrupted run resumes.

    Args:
        corpus: A file of plain or compressed text, or several.
        output: The file of vectors, in word2vec's text format, or its binary one for `.bin`.
        min_count: Rarer words are dropped.
        pretokenized: Whether the text is split into words already. By default that is judged from its start.
        threads: How many cores to use. With one, `seed` fixes the result.
        force: Whether to replace `output` if it exists.
        **settings: The other options of `sememe embed`, such as `model`, `dim` or `epochs`.

    Returns:
        The number of vectors written.
    """
    from sememe.training.word2vec import train_vectors

    _check_settings(settings, Word2VecSettings, min_count=min_count, threads=threads)
    files, output = as_paths(corpus, "corpus"), as_path(output, "output")
    check_replaceable(output, force)
    with protecting(files, output), work_folder(output) as folder:
        text = encode_files(files, folder / IDS[0], min_count=min_count or MIN_COUNT, pretokenized=pretokenized)
        log.info(f"{text.tokens:,} tokens of {len(text.words):,} words.")
        vectors = train_vectors(text, _overridden(EMBED_WORD2VEC, settings), threads=threads, folder=folder)
        write_vectors(VectorTable(text.words, vectors), output)
    return len(vectors)


def _overridden(settings: Settings, options: Mapping[str, Any]) -> Settings:
    """Copies the settings, with those of the options put in that name a field and are not None."""
    return replace(settings, **{f.name: options[f.name] for f in fields(settings) if options.get(f.name) is not None})


def _check_settings(settings: Mapping[str, Any], *kinds: type, **others: int | None) -> None:
    """Refuses what the kernels can't take, since they check no bounds themselves."""
    check_options(settings, *kinds)
    for name, value in {**settings, **others}.items():
        if name in RANGES:
            check_range(name, value, *RANGES[name])
    check_choice("map", settings.get("map") or REFERENCE, MAPS)
    check_choice("model", settings.get("model") or "cbow", ["skipgram", "cbow"])


def _settings_for(method: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Refuses a setting that the method would ignore."""
    common, joint, mapping = vars(Word2VecSettings()), vars(JointSettings()), vars(MappingSettings())
    given = {name: value for name, value in settings.items() if value is not None}
    for name in given.keys() - common.keys():
        if name not in (mapping if method == "mapped" else joint) or _OWN_METHOD.get(name, method) != method:
            raise SememeError(f"--{name.replace('_', '-')} does not apply to --method {method}. Leave it out.")
    return given


def _output_and_languages(output: str | Path, source_lang: str, target_lang: str) -> tuple[Path, tuple[str, str]]:
    languages = language_code(source_lang), language_code(target_lang)
    check_languages(*languages)
    check_output(output := as_path(output, "output"))
    return output, languages


def _saved(alignment: mapped.Alignment, output: Path) -> SavedSpace:
    space = alignment.space
    space.save(output)
    return SavedSpace(
        output, space.method, (space.source.lang, space.target.lang), alignment.tested, alignment.precision
    )
