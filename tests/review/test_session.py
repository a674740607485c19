from dataclasses import replace
from datetime import UTC, datetime
from math import exp

import pytest

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Meaning, parent_id
from sememe.prediction.results import PredictedSense, Prediction, ScoredFeature
from sememe.review.agreement import figures
from sememe.review.decisions import Choice, ConflictError, history
from sememe.review.drafts import read_drafts
from sememe.review.export import as_lexicon
from sememe.review.learning import Learner
from sememe.review.lists import list_features, list_words
from sememe.review.project import Project
from sememe.review.proposals import propose
from sememe.review.queues import Queue
from sememe.review.records import Action, State
from sememe.review.session import ReviewSession
from sememe.tuning import TUNING


def chances(session, word):
    (draft,) = (draft for draft in read_drafts(session.project) if draft.candidate.term.word == word)
    return {feature.id: feature.confidence for feature in session.learner.revise_drafts([draft])[0].prediction.features}


def test_a_decision_has_its_reviewer_and_time(session, decide):
    turn = decide(session, "puppy", "animal pet", "wild", reviewer=" Anna  B ")
    (decision,) = history(session.project)
    assert (decision.reviewer, decision.senses) == ("Anna B", (Meaning(("animal", "pet")), Meaning(("wild",))))
    assert datetime.fromisoformat(decision.time).tzinfo == UTC
    assert (turn.card.word, turn.undoable, turn.progress["reviewed"]) == ("axe", decision.id, 1)


def test_the_queue_goes_by_frequency_or_by_doubt(draft, tmp_path):
    draft("pear\nqqq\ndog\n", "--lang", "en")
    with Project.open(tmp_path / "toy.sememe") as project:
        assert [ReviewSession(project).next("Anna", queue).card.word for queue in ("frequency", "doubt")] == [
            "dog",
            "qqq",
        ]


def test_skipped_words_come_back_last_in_turn(session, decide):
    decide(session, "puppy", action=Action.SKIP)
    decide(session, "axe", action=Action.SKIP)
    assert decide(session, "pear", "food").card.word == "puppy"
    assert decide(session, "puppy", action=Action.SKIP).card.word == "axe"
    decide(session, "axe", "tool")
    assert decide(session, "puppy").card is None


def test_reviewers_at_work_together_get_different_words(session):
    words = [session.next(name).card.word for name in ("Anna", "Bela", "Anna", "Cili", "Dora")]
    assert words == ["puppy", "axe", "puppy", "pear", "puppy"]


def test_undoing_restores_what_stood_before(session, decide):
    first = decide(session, "puppy", "animal").undoable
    second = decide(session, "puppy", "pet").undoable
    for decision, reviewer in ((first, "Anna"), (second, "Bela")):
        with pytest.raises(ConflictError):
            session.undo(decision, reviewer)
    turn = session.undo(second, "Anna")
    assert (turn.undone.features, turn.card.decisions[0].features, turn.undoable) == (("pet",), ("animal",), first)
    assert session.undo(first, "Anna").progress["open"] == 3
    assert session.project.value("SELECT count(*) FROM decisions WHERE undone IS NOT NULL") == 2


def test_a_stale_card_is_refused_across_processes(session, path, decide):
    card = session.next("Anna").card
    with Project.open(path) as other:
        decide(ReviewSession(other), "puppy", "wild", reviewer="Bela")
    with pytest.raises(ConflictError, match="Bela"):
        session.decide([Choice(card.id, card.revision, Action.ACCEPT, card.proposal)], "Anna")
    assert [decision.features for decision in history(session.project)] == [("wild",)]


@pytest.mark.parametrize(
    ("sense", "reviewer", "message"),
    [
        ("vehicle", "A", "not a feature"),
        ("", "A", "no features"),
        ("pet", " ", "name"),
        (Meaning(("pet",), "A1+"), "A", "USAS"),
    ],
)
def test_a_faulty_decision_is_not_stored(session, decide, sense, reviewer, message):
    with pytest.raises(SememeError, match=message):
        decide(session, "puppy", sense, reviewer=reviewer)
    assert not history(session.project)


def test_a_second_opinion_is_blind_and_a_dispute_can_be_settled(session, decide):
    decide(session, "puppy", "tool")
    assert session.next("Anna", Queue.SECOND_OPINION).card is None
    card = session.next("Bela", Queue.SECOND_OPINION).card
    assert (card.word, card.decisions, card.reviewed_evidence) == ("puppy", [], [])
    assert decide(session, "puppy", "animal", reviewer="Bela").progress["disputed"] == 1
    assert [d.reviewer for d in session.next("Cili", Queue.DISPUTED).card.decisions] == ["Anna", "Bela"]
    assert decide(session, "puppy", "pet", reviewer="Cili", action=Action.SETTLE).progress["disputed"] == 0
    assert figures(session.project).words == {"Anna": 1, "Bela": 1}


def test_two_reviewers_give_the_figures_of_table_4(session, decide):
    proposals = {"puppy": ["animal", "wild"], "axe": ["tool", "wild"]}
    verdicts = {"Anna": {"puppy": "animal wild", "axe": "tool"}, "Bela": {"puppy": "animal", "axe": "tool sharp"}}
    for reviewer, entries in verdicts.items():
        for word, sense in entries.items():
            decide(session, word, sense, reviewer=reviewer, proposed=proposals[word])
    found = figures(session.project)
    # Five of eight are kept, and Anna's `wild` for axe is forgiven. They agree on 3/4, and by chance on 1/2.
    assert [tuple(vars(row).values()) for row in found.domains] == [("words", 5 / 8, 6 / 8, 3, 1)]
    assert [tuple(vars(pair).values()) for pair in found.pairs] == [(("Anna", "Bela"), 4, 0.75, 0.5)]


@pytest.fixture
def twins(draft, toy, tmp_path):
    """`cub` has the vector of `puppy`, and no letter in common at either end."""
    toy[1].write_text(toy[1].read_text().replace("9 4", "10 4") + "cub 0.96 0 0.28 0\n")
    draft("puppy\ncub\naxe\n")
    with Project.open(tmp_path / "toy.sememe") as project:
        yield ReviewSession(project)


def test_an_accepted_entry_votes_at_once_and_not_after_undoing(twins, decide):
    twins.learner = Learner(twins.project, replace(TUNING.review, prior=1e9, likeness=(1, 0, 0)))  # The votes alone.
    before, far = chances(twins, "cub"), chances(twins, "axe")
    turn = decide(twins, "puppy", "sharp")
    share = 0.7 / (1 + exp(-(1 - 0.4) / 0.16))
    expected = {id_: (1 - share) * chance + share * (id_ == "sharp") for id_, chance in before.items()}
    assert chances(twins, "cub") == pytest.approx(expected, abs=1e-3)
    assert [(entry.word, entry.features) for entry in turn.card.reviewed_evidence] == [("puppy", ("sharp",))]
    assert chances(twins, "axe") == pytest.approx(far, abs=1e-3)
    twins.undo(turn.undoable, "Anna")
    assert chances(twins, "cub") == pytest.approx(before, abs=1e-4)


def test_a_feature_that_is_rejected_loses_confidence_everywhere(twins, decide):
    before = chances(twins, "axe")["animal"]
    decide(twins, "puppy")
    decide(twins, "cub")
    assert chances(twins, "axe")["animal"] < 0.9 * before


def test_a_new_session_has_learned_the_same(twins, decide):
    decide(twins, "puppy", "wild")
    decide(twins, "axe", "tool")
    decide(twins, "puppy", "pet")
    assert chances(ReviewSession(twins.project), "cub") == pytest.approx(chances(twins, "cub"), abs=1e-4)


def test_proposals_follow_the_lexicon_and_the_predicted_senses():
    a, b, c, d = (ScoredFeature(id_, id_, p, p) for id_, p in zip("abcd", (0.9, 0.7, 0.5, 0.1), strict=True))
    senses = PredictedSense((a,), (), 0.6), PredictedSense((b, d), (), 0.4)
    prediction = Prediction("word", (a, b, c, d), senses=senses)
    assert propose(prediction, bundles=False, floor=0.6) == [Meaning(("a",)), Meaning(("b",))]
    assert propose(prediction, bundles=True) == [Meaning(("a", "c")), Meaning(("b",))]
    vague = Prediction("go", tuple(ScoredFeature(id_, id_, 0.8, 0.8) for id_ in "abcde"))
    assert (len(propose(vague, bundles=False)), len(propose(vague, bundles=False, floor=0.7))) == (3, 5)
    sad = Prediction("sad", (ScoredFeature("E4.1", "Sad", 0.9, 0.9, "-"),))
    assert propose(sad, bundles=False) == [Meaning(("E4.1",), "E4.1-")]
    doubted = Prediction("word", (d,), reason="none of the lexicon's features fits it")
    assert (propose(doubted, False), propose(doubted, False, floor=0)) == ([], [Meaning(("d",))])


def found(session, text="", **filters):
    return [match.word for match in list_words(session.project, text, **filters).words]


def test_words_are_found_whatever_their_accents_and_by_their_gloss(draft, session):
    draft("word,gloss\nìlù,drum\nilu,town\nkilu,big.drum\nìlùkan,\n", name="more.csv")
    assert found(session, "ilu") == ["ilu", "ìlù", "ìlùkan", "kilu"]
    assert (found(session, "DRUM"), found(session, "big drum")) == (["ìlù", "kilu"], ["kilu"])
    assert found(session, "P") == ["pear", "puppy"]
    assert not found(session, "%")


def test_words_are_filtered_reopened_and_removed(session, decide):
    decide(session, "puppy", "pet")
    decide(session, "axe", "tool")
    assert (found(session, feature="pet"), found(session, state=State.OPEN)) == (["puppy"], ["pear"])
    assert decide(session, "puppy", action=Action.REOPEN).card.entry is None
    assert found(session, feature="pet") == []
    turn = decide(session, "axe", action=Action.REMOVE)
    assert (found(session), found(session, state=State.REMOVED)) == (["pear", "puppy"], ["axe"])
    assert not as_lexicon(session.project)[0].senses
    assert session.undo(turn.undoable, "Anna").card.entry == (Meaning(("tool",)),)


def test_a_features_words_are_decided_in_one_step_that_is_undone_whole(twins, decide):
    listed = {word.word: word for word in twins.suggested_words("animal", "Anna").words}
    assert set(listed) == {"puppy", "cub"}
    actions = {"puppy": Action.ADD, "cub": Action.REJECT}
    step = [Choice(w.id, w.revision, actions[w.word], [w.sense], ["animal"]) for w in listed.values()]
    turn = twins.decide(step, "Anna")
    assert (turn.card.word, turn.progress["reviewed"], found(twins, feature="animal")) == ("cub", 1, ["puppy"])
    assert "animal" not in [feature.id for feature in turn.card.suggestions]
    assert (twins.suggested_words("animal", "Anna").words, figures(twins.project).domains[0].acc) == ([], 0.5)
    assert {own.id: own.words for own in list_features(twins.project) if own.words} == {"animal": 1}

    later = decide(twins, "puppy", "pet", action=Action.ADD, reviewer="Bela")  # No dispute: it only adds.
    assert (later.progress["disputed"], [s.features for s in as_lexicon(twins.project)[0].senses]) == (
        0,
        [("animal",), ("pet",)],
    )
    assert twins.undo(turn.undoable, "Anna").undone_words == 2
    assert (found(twins, feature="animal"), found(twins, feature="pet")) == ([], ["puppy"])


def test_a_step_with_one_stale_word_saves_nothing(twins, decide):
    step = [Choice(w.id, w.revision, Action.ADD, [w.sense]) for w in twins.suggested_words("animal", "Anna").words]
    decide(twins, "cub", "wild", reviewer="Bela")
    with pytest.raises(ConflictError, match="Bela has dealt with “cub”"):
        twins.decide(step, "Anna")
    assert len(history(twins.project)) == 1


def test_dotted_ids_make_a_hierarchy():
    ids = {"1", "1.5", "1.5.1.2", "A1"}
    assert [parent_id(id_, ids) for id_ in ("1", "1.5", "1.5.1.2", "A1.1", "10.1")] == [None, "1", "1.5", "A1", None]


GOOD, BAD = Meaning(("A5.1",), "A5.1+"), Meaning(("A5.1",), "A5.1-")


@pytest.mark.parametrize(
    ("first", "second", "disputed"),
    [
        ([GOOD], [BAD], 1),
        (["L2", "O2"], ["O2", "L2"], 1),
        (["L2", "O2"], ["L2 O2"], 1),
        (["L2 O2"], ["O2 L2"], 0),
        (["L2"], [Meaning(("L2",), "L2")], 0),
    ],
)
def test_polarity_order_and_grouping_are_disputed(draft, toy, decide, tmp_path, first, second, disputed):
    toy[0].write_text("lemma\tsemantic_tags\ndog\tL2 A5.1-\nhammer\tO2\n")
    draft()
    with Project.open(tmp_path / "toy.sememe") as project:
        decide(ReviewSession(project), "puppy", *first)
        assert decide(ReviewSession(project), "puppy", *second, reviewer="Bela").progress["disputed"] == disputed


def test_a_second_opinion_shows_ones_own_decision_and_returns_to_a_skipped_word(session, decide):
    decide(session, "puppy", "pet")
    decide(session, "axe", "tool")
    decide(session, "puppy", reviewer="Bela", action=Action.SKIP)
    assert session.next("Bela", Queue.SECOND_OPINION).card.word == "axe"
    decide(session, "axe", "sharp", reviewer="Bela")
    decide(session, "axe", "food", reviewer="Cili")
    card = session.show(2, "Bela", Queue.SECOND_OPINION).card
    assert (card.entry, [d.reviewer for d in card.decisions]) == ((Meaning(("sharp",)),), ["Bela"])
    assert session.next("Bela", Queue.SECOND_OPINION).card.word == "puppy"


def test_figures_and_settlements_stay_as_they_are_when_nothing_new_is_said(session, decide):
    decide(session, "puppy", "pet", proposed=["pet", "wild"])
    decide(session, "puppy", "wild", reviewer="Bela", proposed=["pet", "wild"])
    before = figures(session.project)
    decide(session, "puppy", "pet", reviewer="anna", proposed=["pet"])  # The suggestions have learned meanwhile.
    settled = decide(session, "puppy", "animal", action=Action.SETTLE)
    assert len(session.undo(settled.undoable, "ANNA", Queue.SECOND_OPINION).card.decisions) == 2
    assert decide(session, "puppy", "animal", proposed=["pet"]).progress["disputed"] == 0
    assert figures(session.project) == before
    assert decide(session, "puppy", "animal", reviewer="Cili").progress["disputed"] == 0
    assert decide(session, "puppy", "tool", reviewer="Dora").progress["disputed"] == 1


def test_a_decision_whose_answer_was_lost_can_be_sent_again(session):
    def send(feature, tab):
        session.decide([Choice(1, 0, Action.ACCEPT, [Meaning((feature,))])], "Anna", tab=tab)
        return [decision.features for decision in history(session.project)]

    assert send("pet", "first") == send("pet", "first") == [("pet",)]
    assert send("wild", "first") == [("pet",), ("wild",)]
    with pytest.raises(ConflictError, match="another tab"):
        send("tool", "second")
