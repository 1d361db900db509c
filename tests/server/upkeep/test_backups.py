import re
import shutil
import stat
from datetime import date, timedelta
from pathlib import Path

import pytest

from rig.clients import Player, both_move, measured, play_on
from rig.databases import KINDS, all_rows
from rig.nodes import Clock, spite
from rig.rooms import Room
from rig.waiting import until
from spite_server.runtime.clock import DAY
from spite_server.upkeep.backups import surplus


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.both_databases
@pytest.mark.parametrize("into", KINDS)
def test_a_backup_of_a_running_server_goes_into_either_database_and_its_games_go_on(
    start_node, new_database, tmp_path, into
):
    node, file = start_node(), tmp_path / "backup"
    room = Room([node], ["Zoë 🦓", "O'Brien"], rules={"payoff": 5})
    played = room.play()
    room.score(1)
    game, sockets = room.sit_down()
    both_move(*sockets)
    rows = all_rows(node)
    assert node.spite("admin", "backup", file).returncode == 0
    assert (mode(file), "holds data already" in node.spite("admin", "restore", file).stderr) == (0o600, True)
    node.stop()

    target = new_database(into)
    assert node.spite("admin", "restore", file, DATABASE_URL=target).stdout.startswith(
        "Restored players: 2, rooms: 1, games: 1."
    )
    moved = start_node(DATABASE_URL=target)
    assert all_rows(moved) == rows
    members = [member.at(moved) for member in room.members]
    assert members[0].get(f"/api/games/{played['id']}/replay")["result"] == played["result"]
    play_on(*(member.socket(game) for member in members))
    until(lambda: members[0].get(room.path)["played"] == 2)


def test_the_guide_restores_a_daily_backup_into_a_private_folder_and_the_erased_stay_erased(start_node, tmp_path):
    clock = Clock(tmp_path)
    node = start_node(redis_url=None, clock=clock)
    room, backups = Room([node]), node.folder / "data" / "backups"
    room.concede(1)
    room.score(1)
    until(lambda: list(backups.glob("*.sqlite")))
    clock.advance(DAY)
    latest = max(until(lambda: len(found := list(backups.glob("*.sqlite"))) == 2 and found))
    assert (mode(backups), mode(latest), measured(node)["spite_backup_failing"]) == (0o700, 0o600, 0)
    room.members[1].call("DELETE", "/api/me")
    node.stop()

    folder = tmp_path / "restored"
    assert spite("admin", "restore", latest, SPITE_DATA_DIR=folder).stdout.endswith("and stay so: 1.\n")
    restored = start_node(redis_url=None, SPITE_DATA_DIR=folder)
    assert (mode(folder), mode(folder / "spite.sqlite")) == (0o700, 0o600)
    assert room.members[1].at(restored).refusal("GET", "/api/me") == (401, "unauthorized")
    assert [(each["name"], each["wins"]) for each in room.host.at(restored).get(room.path)["members"]] == [("Amani", 1)]
    assert "Baraka" not in str(all_rows(restored))


def test_an_erasure_is_noted_beside_a_backup_that_was_made_by_hand_and_in_redis(start_node, new_database, tmp_path):
    node = start_node(DATABASE_URL=new_database("postgres"))
    leaver, here, elsewhere = Player(node), tmp_path / "here", tmp_path / "elsewhere"
    here.mkdir()
    node.spite("admin", "backup", here / "backup")
    shutil.copytree(here, elsewhere)
    leaver.call("DELETE", "/api/me")
    without_redis = spite("admin", "restore", here / "backup", SPITE_DATA_DIR=tmp_path / "new")
    without_list = node.spite("admin", "restore", elsewhere / "backup", DATABASE_URL=new_database())
    assert [done.stdout[-12:] for done in (without_redis, without_list)] == ["stay so: 1.\n"] * 2


def test_a_backup_that_fails_is_logged_and_measured(start_node, tmp_path):
    (tmp_path / "taken").touch()
    node = start_node(SPITE_BACKUP_DIR=tmp_path / "taken" / "backups")
    until(lambda: "The daily backup into" in node.output)
    assert (measured(node)["spite_backup_failing"], measured(node)["spite_backup_time_seconds"]) == (1, 0)
    assert "Cannot write" in node.spite("admin", "backup", tmp_path / "missing" / "backup").stderr


def test_a_file_that_is_no_whole_backup_is_refused_and_nothing_is_made(node, tmp_path):
    Player(node)
    node.spite("admin", "backup", file := tmp_path / "backup")
    for content in file.read_bytes()[: file.stat().st_size // 2], b"", b"REDIS0011":
        file.write_bytes(content)
        (line,) = spite("admin", "restore", file, SPITE_DATA_DIR=tmp_path / "new").stderr.splitlines()
        assert ("is not a whole backup" in line, (tmp_path / "new").exists()) == (True, False)


def test_the_series_is_the_last_week_and_the_first_of_each_of_six_months():
    kept = set()
    for number in range(400):
        kept.add(Path(f"spite-{date(2027, 1, 1) + timedelta(number)}-id.sqlite"))
        kept -= set(surplus(kept))
    days = sorted(re.search(r"\d{4}-(..-..)", each.name)[1] for each in kept)
    assert days == [
        "01-01",
        "01-29",
        "01-30",
        "01-31",
        "02-01",
        "02-02",
        "02-03",
        "02-04",
        "09-01",
        "10-01",
        "11-01",
        "12-01",
    ]
