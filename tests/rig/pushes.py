"""A push service on loopback, and the browsers behind it. It follows RFC 8291 and 8292, without their libraries."""

import json
import os
import queue
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from rig.waiting import PATIENCE

HANG = "hang"


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class PushService:
    def __init__(self):
        self.browsers, self.strays, self._closing = {}, [], threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                if not (browser := service.browsers.get(self.path)):
                    service.strays.append(self.path)
                    return self.send_error(404)
                answer = browser.answers.pop(0) if browser.answers else 201
                browser.received.put((self.headers, body))
                if answer == HANG:
                    return service._closing.wait()
                self.send_response(answer)
                self.send_header("Retry-After", "1")
                self.send_header("Location", f"{service.origin}/elsewhere")
                return self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,)).start()

    def browser(self, *answers):
        """`answers` are the service's to its first pushes."""
        path = f"/push/{_text(os.urandom(12))}"
        self.browsers[path] = Browser(self.origin, path, list(answers))
        return self.browsers[path]

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


class Browser:
    def __init__(self, origin, path, answers):
        self.answers, self.received, self._origin = answers, queue.Queue(), origin
        self.tokens = []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": origin + path,
            "keys": {"p256dh": _text(self._public), "auth": _text(self._auth)},
        }

    def subscribe(self, player, **more):
        self.server_key = player.get("/api/push")["key"]
        assert player.request("POST", "/api/me/push", self.subscription | more).status_code == 201
        return self

    def next(self):
        """The next push, checked and decrypted."""
        headers, body = self.received.get(timeout=PATIENCE)
        assert (headers["content-encoding"], int(headers["ttl"]) > 0) == ("aes128gcm", True)
        self._expect_signed(headers["authorization"])
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))

    def _expect_signed(self, authorization):
        fields = dict(field.strip().split("=", 1) for field in authorization.removeprefix("vapid ").split(","))
        self.tokens.append(fields["t"])
        assert fields["k"] == self.server_key
        signed, _, signature = fields["t"].rpartition(".")
        halves = (int.from_bytes(_bytes(signature)[at : at + 32]) for at in (0, 32))
        _point(_bytes(fields["k"])).verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(_bytes(signed.split(".")[1]))
        assert (claims["aud"], claims["sub"].startswith(("mailto:", "https:"))) == (self._origin, True)
