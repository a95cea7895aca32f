import pytest

from tests.kit import WHOLE_GAME, obey, pass_time, playlist_of, room, stored
from tiltmaze_tui.game.input.command_table import COMMANDS
from tiltmaze_tui.plain.conversation import Conversation
from tiltmaze_tui.terminal.key_decoder import KeyDecoder


def choose(conversation, reply, words):
    """Answer a menu by the number of the line that holds these words."""
    return conversation.line(
        next(line for line in reply.splitlines() if words in line and line[0].isdigit()).split(".")[0]
    )


@pytest.mark.slow
@pytest.mark.parametrize("source", ["classic", "trials"])
def test_every_command_gets_an_answer_in_plain_text(new_game, source):
    for command in COMMANDS:
        conversation = Conversation(new_game(source, front="pipe"))
        reply = conversation.opening() and conversation.line(command)
        assert reply and reply.isascii() and "\x1b" not in reply and "Unknown" not in reply, command


@pytest.mark.slow
def test_every_choice_of_every_menu_can_be_made(new_game):
    def reply_to(numbers):
        conversation = Conversation(new_game(front="pipe"))
        replies = [conversation.line(line) for line in ("right", "menu", *map(str, numbers))]
        return replies[-1], conversation.controller.pages

    seen, waiting = set(), [()]
    while waiting:
        reply, pages = reply_to(numbers := waiting.pop())
        assert reply, numbers
        if pages.top and pages.top.title not in seen:
            seen.add(pages.top.title)
            waiting += [(*numbers, number) for number in range(1, min(9, len(pages.top.choices)) + 1)]
    assert seen >= {
        "Menu",
        "Classic",
        "Traps",
        "Home",
        "Results",
        "Records",
        "Settings",
        "Keys",
        "Help",
        "Your packs",
    }


def test_history_leads_to_a_replay_that_steps_plays_and_changes_speed(new_game):
    talk = Conversation(game := new_game(front="plain"))
    obey(game, "left", *WHOLE_GAME, every_ms=100)
    reply = choose(talk, talk.line("history"), "Every room")
    assert "1. Classic: best 1000 points, attempts 1," in reply
    reply = choose(talk, reply, "Classic")
    assert "Classic: runs 1, completion 100%, contact rate 3%, duration 3.4 s" in choose(talk, reply, "Rates")
    talk.line("0")
    reply = choose(talk, reply, "finished")
    assert "Total 1000 = 5 finishes x 200." in choose(talk, reply, "adds up")
    talk.line("0")
    choose(talk, reply, "Watch")
    assert talk.key("right")[0] == "Step 1 of 39: left. Blocked by a wall. Row 5, column 1."
    assert (talk.key("up")[0], talk.key("p")[0]) == ("Speed 200%.", "Playing.")
    game.context.clock.now += 400
    assert talk.advance_clock() == "Step 2 of 39: right. Row 5, column 2.\nStep 3 of 39: up. Row 4, column 2."
    talk.key("p")
    pass_time(game, 2000)
    assert talk.key("left")[0].startswith("Step 2 of 39") and talk.key("m")[0].startswith("Back in the game.")
    assert len(stored(game)) == 1


def test_a_key_is_rebound_by_ear(new_game):
    talk = Conversation(new_game(front="plain"))
    keys = choose(talk, choose(talk, talk.line("settings"), "Keyboard"), "Keys")
    choose(talk, choose(talk, keys, "Tilts and jumps"), "Tilt right")
    assert "rr is not a key" in [talk.key(key) for key in ("r", "r", "enter")][-1][0].lower()
    assert [talk.key(key) for key in ("!", "enter")][-1][0].startswith("Keys for right: !.")
    assert talk.key("!")[0].startswith("Row 5, column 2.") and talk.key("d")[0].startswith("No command on d.")


@pytest.mark.parametrize("front", ["plain", "pipe"])
def test_zero_can_be_bound_from_the_text_menu(new_game, front):
    talk = Conversation(game := new_game(front=front))
    keys = choose(talk, choose(talk, talk.line("settings"), "Keyboard"), "Keys")
    choose(talk, choose(talk, keys, "Undo, hints"), "Restart")
    reply = talk.line("0") if front == "pipe" else [talk.key(key)[0] for key in ("0", "enter")][-1]
    assert reply.startswith("Keys for restart: 0.") and game.context.settings.keymap.names["0"] == "restart"


def test_the_boss_key_takes_no_game_input_and_gives_nothing_away(new_game):
    talk = Conversation(game := new_game(front="pipe"))
    hidden = "".join(talk.line(line) for line in ("boss", "right", "help", "nonsense", "repeat", "restart"))
    assert "make" in hidden and not any(word in hidden.lower() for word in ("row", "help", "maze", "level"))
    assert talk.line("boss") == "Back. Row 5, column 1. Open right." and game.view().moves == 0


def test_a_users_packs_are_listed_and_a_broken_one_with_its_error(new_game, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels/good.txt").write_text("Mine\n\nS.E")
    (home / "levels/bad.txt").write_text("S..")
    talk = Conversation(new_game(front="pipe"))
    reply = choose(talk, choose(talk, talk.line("home"), "Classic"), "Your packs")
    assert "1. bad.txt is broken: there is no finish" in reply and "there is no finish" in talk.line("1")
    assert talk.line("2").startswith('Left out of the map: line 1 ("Mine"). Mine. Row 1, column 1.')


def test_keys_are_decoded_however_the_bytes_are_split():
    data = b"w\x1b[A\x1bOB\x1b[1;2C\xe9\x1b[M \x21%\x1b[<0;3;4M\x1b[15~\x07 \r\xc3\xa9"
    for size in (1, 2, 3, len(data)):
        decoder = KeyDecoder()
        keys = [key for at in range(0, len(data), size) for key in decoder.feed(data[at : at + size])]
        assert keys == ["w", "up", "down", "shift+right", "f5", "ctrl+g", "space", "enter", "\xe9"]
    assert (decoder.feed(b"\x1b"), decoder.give_up()) == ([], ["escape"])
    assert decoder.feed(b"\x1bb") == ["escape", "b"]


def test_a_first_run_over_ssh_offers_double_spacing(new_game):
    talk = Conversation(game := new_game(front="plain", remote=True))
    assert "press underscore for double spacing" in talk.opening()
    assert "double spacing" not in Conversation(new_game(front="plain")).opening()
    talk.key("d")
    stored(game)
    assert "double spacing" not in Conversation(new_game(front="plain", remote=True)).opening()
    assert talk.key("_")[0] == "Line spacing in plain mode: double."


def test_the_form_of_a_place_is_explained_once_and_a_restart_names_no_key(new_game):
    talk = Conversation(new_game("trials", front="plain"))
    assert "R2C1 is your place: row 2, column 1." in talk.opening() and talk.key("r")[0].endswith("R2C1. Open right.")


def test_history_counts_a_rooms_moves_as_its_clear_did(new_game):
    level = room("S..E", {"kind": "crumble", "at": [1, 3]}, name="Hop, turns")
    talk = Conversation(game := new_game(playlist_of(level), front="plain"))
    assert "Cleared in 3 moves" in obey(game, "right", "undo", "right", "undo", "right", "right", "right")
    reply = choose(talk, talk.line("history"), "Every room")
    assert "1. Test: Hop, turns: stars 2, best 3, par 2, attempts 1," in reply
    reply = talk.line("1")
    assert "Moves to finish: 3." in reply and "result finished, moves 3\n" in reply and "Score, o" not in reply
