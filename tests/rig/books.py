"""A room's score book, over the API."""

from datetime import datetime
from zoneinfo import ZoneInfo

from rig.rooms import Room


def moment(text, zone="UTC"):
    return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp() * 1000)


class Book(Room):
    @property
    def ids(self):
        return [member.id for member in self.members]

    def guest(self, name):
        return self.host.post(f"{self.path}/members", {"name": name})["id"]

    def write(self, winner, *losers, by=None, **more):
        body = {"players": [winner, *losers], "winners": [winner]} | more
        return (by or self.host).post(f"{self.path}/results", body)["id"]

    def ask(self, method, path, body=None, by=None):
        """Gives the status, and the code if it is refused."""
        answer = (by or self.host).request(method, f"{self.path}{path}", body)
        return answer.status_code if answer.is_success else (answer.status_code, answer.json()["error"]["code"])

    def get(self, path=""):
        return self.host.get(f"{self.path}{path}")

    def figures(self, query="", *fields):
        """By name: by default, played, wins, matches and points."""
        fields = fields or ("played", "wins", "matches", "points")
        return {each["name"]: tuple(each[name] for name in fields) for each in self.get(f"/stats?{query}")["members"]}

    def totals(self):
        return {each["name"]: (each["points"], each["matches"], each["wins"]) for each in self.view()["members"]}
