"""Redis, Valkey and Sentinel on TCP, as an operator would run them."""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import redis
import trustme

from rig.waiting import free_port, until


def program(package, name=None):
    path = Path(sys.prefix, "ops", package, "bin", name or package)
    assert path.exists(), f"{path.name} is missing: run scripts/setup ops"
    return str(path)


class Certificate:
    """For 127.0.0.1, from an authority that nobody knows."""

    def __init__(self, folder):
        authority = trustme.CA()
        self.authority, self.file = folder / "authority.pem", folder / "server.pem"
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.file)


class Server:
    def __init__(self, folder, *config, package="valkey-server", password=None, certificate=None, sentinel=False):
        folder.mkdir(parents=True)
        self.port = free_port()
        self._folder, self._password, self._certificate = folder, password, certificate
        self._command = [program(package), "server.conf", *["--sentinel"] * sentinel]
        lines = ["bind 127.0.0.1", f"port {self.port}"]
        if not sentinel:
            lines += ["save ''", "appendonly yes", "appendfsync always", "repl-diskless-sync-delay 0"]
        if password:
            lines += [f"requirepass {password}", *[f"masterauth {password}"] * (not sentinel)]
        if certificate:
            lines += ["port 0", f"tls-port {self.port}", "tls-auth-clients no", "tls-replication yes"]
            lines += [f"tls-cert-file {certificate.file}", f"tls-key-file {certificate.file}"]
            lines += [f"tls-ca-cert-file {certificate.authority}"]
        (folder / "server.conf").write_text("\n".join([*lines, *config, ""]))

    def url(self, host=None, *, trusting=True):
        scheme, password = "rediss" if self._certificate else "redis", f":{self._password}@" * bool(self._password)
        query = f"?ssl_ca_certs={self._certificate.authority}" if self._certificate and trusting else ""
        return f"{scheme}://{password}{host or f'127.0.0.1:{self.port}'}{query}"

    def call(self, *command):
        with redis.Redis.from_url(self.url(), decode_responses=True, protocol=2) as client:
            return client.execute_command(*command)

    def start(self):
        with (self._folder / "log").open("a") as log:
            self.process = subprocess.Popen(self._command, cwd=self._folder, stdout=log, stderr=log)

        def answers():
            assert self.process.poll() is None, (self._folder / "log").read_text()
            with suppress(redis.RedisError):
                return self.call("PING")

        until(answers)
        return self

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.process.kill()
        self.process.wait()


def caught_up(primary, count):
    """Until that many replicas have all that the primary has now."""
    offset = primary.call("INFO", "replication")["master_repl_offset"]

    def replicas():
        info = primary.call("INFO", "replication")
        return [info[f"slave{i}"] for i in range(info["connected_slaves"])]

    until(lambda: sum(one["state"] == "online" and one["offset"] >= offset for one in replicas()) == count)


class Watched:
    """A primary and two replicas under three Sentinels. It is used like a `Server`: as whichever is the primary."""

    def __init__(self, start, *, down_after, **options):
        self.primary = start(password="hunter2", **options)
        follow = f"replicaof 127.0.0.1 {self.primary.port}"
        self._servers = [self.primary, *(start(follow, password="hunter2", **options) for _ in range(2))]
        caught_up(self.primary, 2)
        watch = [
            f"sentinel monitor cards 127.0.0.1 {self.primary.port} 2",
            "sentinel auth-pass cards hunter2",
            f"sentinel down-after-milliseconds cards {down_after}",
            "sentinel failover-timeout cards 5000",
        ]
        self.sentinels = [start(*watch, password="keeper", sentinel=True, **options) for _ in range(3)]
        self._settle()
        self.url = self.primary.url("cards")
        self.variables = {
            "SPITE_SENTINELS": ", ".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels),
            "SPITE_SENTINEL_PASSWORD": "keeper",
        }

    def __getattr__(self, name):
        return getattr(self.primary, name)

    def fail_over(self, by):
        """The procedure that the docs give. It ends when the old primary follows the new one."""
        self._settle()
        old, sentinel = self.primary, self.sentinels[by]

        def switched():
            if (port := _primary_port(sentinel)) != old.port:
                return port
            # It refuses while one is under way or it sees no good replica, and on a busy machine it may give one up.
            with suppress(redis.ResponseError):
                sentinel.call("SENTINEL", "FAILOVER", "cards")
            return None

        port = until(switched, patience=90)
        self.primary = next(server for server in self._servers if server.port == port)
        self._settle()

    def _settle(self):
        def agrees(sentinel):
            known = [len(sentinel.call("SENTINEL", whom, "cards")) for whom in ("sentinels", "replicas")]
            return known == [2, 2] and _primary_port(sentinel) == self.primary.port

        until(lambda: all(map(agrees, self.sentinels)))
        caught_up(self.primary, 2)


def _primary_port(sentinel):
    return int(sentinel.call("SENTINEL", "get-master-addr-by-name", "cards")[1])
