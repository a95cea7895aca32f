import pytest

from tests.kit import choose, finish, json_objects, obey
from tiltmaze_tui.game.levels.playlists import open_stage
from tiltmaze_tui.records.places import EndlessStage


def test_endless_mazes_grow_and_are_taken_up_again(new_game):
    game, sizes = new_game(open_stage(EndlessStage("mazes", 7, 1))), []
    assert " of " not in game.said.text + obey(game, "status")
    for _ in range(4):
        sizes.append(game.view().ground.width * game.view().ground.height)
        finish(game)
    obey(game, "left")
    game.close()
    assert sizes == sorted(set(sizes)) and (game.card().number, game.card().score) == (5, 800)
    again = new_game(None)
    assert again.card().score == 800
    finish(again)
    assert again.session.run.state.level == open_stage(EndlessStage("mazes", 7, 6)).level


@pytest.mark.slow
def test_endless_puzzles_follow_one_another_and_are_taken_up_again(new_game):
    game = new_game(open_stage(EndlessStage("puzzles", 7, 1)))
    finish(game)
    choose(game, "Next")
    assert "Puzzle 2." in game.said.text and game.view().loose
    obey(game, "wait")
    game.close()
    assert (new_game(None).card().name, game.card().score) == ("Puzzle 2", 100)


def test_json_keeps_its_count_of_endless_levels(new_game):
    (state,) = json_objects(new_game(open_stage(EndlessStage("mazes", 7, 3)), front="json"), [])
    assert (state["level"], state["levels"]) == (3, 3)
