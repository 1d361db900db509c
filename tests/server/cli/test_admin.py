import pytest
from click.testing import CliRunner

from rig.clients import Player
from rig.days import settle
from rig.nodes import spite
from rig.waiting import at_once
from spite_server.cli import main
from spite_server.runtime.clock import DAY, wall_clock


@pytest.fixture
def admin(timed_node):
    def run(*args):
        # In a thread, since a browser test may have left an event loop running in this one.
        (done,) = at_once(lambda: CliRunner().invoke(main, ["admin", *args], env=timed_node.stores))
        assert done.exception is None or isinstance(done.exception, SystemExit), done.exception
        return done

    return run


def ranked(node, name):
    player = Player(node, name)
    player.socket(player.post("/api/daily")["id"]).act("resign")
    player.results(1)
    return player


def test_a_player_is_found_and_renamed(timed_node, admin):
    player = Player(timed_node, "Rude Word")
    Player(timed_node, "Amani")
    assert admin("find", "rude").output == f"{player.id}  Rude Word\n"
    assert admin("rename", player.id, " Polite ").exit_code == 0
    assert player.get("/api/me")["name"] == "Polite"


def test_a_banned_player_is_refused_resigns_and_leaves_the_boards(start_node):
    node = start_node(redis_url=None)
    folder = {"SPITE_DATA_DIR": node.folder / "data"}
    node.redis_url = f"unix://{spite('admin', 'socket', **folder).stdout.strip()}"
    settle(node, wall_clock())
    pest, other = ranked(node, "Pest"), Player(node)
    game = pest.new_game(opponent="friend")
    other.join(game)

    assert spite("admin", "ban", pest.id, **folder).returncode == 0

    assert (pest.refusal("GET", "/api/me"), pest.close_code(game)) == ((403, "banned"), 4403)
    state = other.state(game)
    assert (state["result"], state["players"][0]["name"]) == ({"winner": 1, "reason": "resign"}, "Former player")
    assert other.get("/api/daily/today")["entries"] == []

    node.stop()
    assert spite("admin", "unban", pest.id, **folder).returncode == 0  # with no server running
    node.start()
    assert pest.get("/api/me")["name"] == "Pest"


def test_a_struck_entry_leaves_the_board_and_cannot_be_run_again(timed_node, clock, admin):
    clock.set(wall_clock() // DAY * DAY - DAY // 2)  # the command has the true time, and refuses a day to come
    day = settle(timed_node, clock.now())
    cheat, honest = ranked(timed_node, "Cheat"), ranked(timed_node, "Honest")

    assert admin("strike", day, cheat.id).exit_code == 0
    assert [(entry["rank"], entry["name"]) for entry in honest.get(f"/api/daily/{day}")["entries"]] == [(1, "Honest")]
    assert cheat.state(cheat.post("/api/daily")["id"])["status"] == "over"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["find", "nobody"], "No player's name contains"),
        (["rename", "nobody", "Sam"], "No player has the id"),
        (["ban", "x:past"], "No player has the id"),
        (["unban", "nobody"], "No banned player"),
        (["strike", "today", "nobody"], "has no player with the id"),
        (["strike", "Monday", "nobody"], "not a date"),
    ],
)
def test_a_mistake_is_named(admin, args, cause):
    done = admin(*args)
    assert (done.exit_code, cause in done.output) == (1, True)


def test_an_empty_data_folder_is_not_taken_for_a_store(tmp_path):
    assert "There are no games in" in spite("admin", "find", "Sam", SPITE_DATA_DIR=tmp_path).stderr


def test_reports_are_listed_as_text_and_stay_until_they_are_closed(timed_node, admin):
    player = Player(timed_node, "Amani")
    game = player.new_game()
    nasty = "Rude name \x1b[2J\x1b]0;title\x07\rgone\n\u202eand \x9b1m"
    first, second = (player.post("/api/reports", {"text": text, "game": game})["id"] for text in (nasty, "é" * 1000))
    listed = admin("reports").output
    assert f"'Amani', game {game}" in listed
    assert "Rude name" in listed
    assert [line.isprintable() for line in listed.split("\n")] == [True] * 5

    assert admin("reports", "close", first, "nothing").exit_code == 1
    assert admin("reports", "close", first).exit_code == 0
    assert [each in admin("reports").output for each in (first, second)] == [False, True]
    player.call("DELETE", "/api/me")
    assert admin("reports").output == "There are no open reports.\n"
