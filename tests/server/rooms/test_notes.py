import json

import pytest

from rig.rooms import Room, RoomNews


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)> & {name} %s",
        "https://example.org/?a=1&b=2",
        "\u200fكيف عيشك",
        "🦓" * 280,
        "two\nlines",
    ],
)
def test_a_note_comes_back_whole(node, text):
    room = Room([node])
    assert room.members[1].request("POST", f"{room.path}/notes", {"text": f" {text}\r\n"}).status_code == 201
    (note,) = room.view()["notes"]
    assert (note["name"], note["text"]) == ("Baraka", text)


@pytest.mark.parametrize("text", ["", " \n\0", "x" * 281, "\u200b\u200d\u2060", "\u3164\u2800"])
def test_an_empty_or_long_note_is_refused(node, text):
    room = Room([node])
    assert room.host.refusal("POST", f"{room.path}/notes", {"text": text}) == (400, "bad_request")
    assert room.view()["notes"] == []


def test_the_latest_50_are_kept_and_a_writer_or_the_host_deletes_one(node):
    room = Room([node], "ABC")
    host, writer, other = room.members
    ids = [writer.post(f"{room.path}/notes", {"text": str(number)})["id"] for number in range(52)]
    assert other.refusal("DELETE", f"{room.path}/notes/{ids[-1]}") == (403, "forbidden")
    writer.call("DELETE", f"{room.path}/notes/{ids[-1]}")
    host.call("DELETE", f"{room.path}/notes/{ids[-3]}")
    assert host.refusal("DELETE", f"{room.path}/notes/{ids[-1]}") == (404, "not_found")
    assert [int(note["text"]) for note in room.view()["notes"]] == [50, *range(48, 1, -1)]


def test_an_operator_finds_a_room_reads_it_deletes_a_note_renames_it_and_closes_it(node):
    def admin(*args):
        done = node.spite("admin", *args)
        return done.stdout + done.stderr

    room = Room([node], name="Rude")
    game = room.deal(room.host)
    room.members[1].post(f"{room.path}/notes", {"text": "rude\nNote 2"})
    assert admin("rooms", room.host.id) == f"{room.id}  Rude\n"
    assert admin("room", "show", f" {node.url}/r/{room.id}/").endswith(
        f"Note 1 by {room.members[1].id}: 'rude\\nNote 2'\n"
    )
    admin("room", "delete-note", room.id, "1")
    admin("room", "rename", room.id, "Polite")
    assert (room.view()["name"], room.view()["notes"]) == ("Polite", [])
    admin("room", "close", room.id)
    assert (room.host.get("/api/me")["rooms"], room.host.state(game)["status"]) == ([], "over")
    assert admin("room", "show", room.id).startswith("Error: There is no such room.")


def test_one_more_note_in_a_full_room_is_sent_alone(node):
    room = Room([node])
    for number in range(50):
        room.host.post(f"{room.path}/notes", {"text": f"old {number}"})
    news = RoomNews(room.host, room.id)
    news.until(lambda view: view["members"][0]["here"])
    room.host.post(f"{room.path}/notes", {"text": "new"})
    assert "old" not in json.dumps(news.next("room_patch", lambda told: "new" in json.dumps(told["ops"])))
